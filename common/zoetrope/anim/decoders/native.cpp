// The decoders that are linked in. Assimp trusts a file's numbers, so it runs in a child process.
#include "zoetrope/anim/decoders/decoders.hpp"

#ifdef ZOETROPE_HAS_ASSIMP
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <sys/wait.h>
#include <unistd.h>
#endif

namespace zoetrope::anim {
namespace {

using Decode = io::Bytes (*)(io::ByteView);

Decode function_of([[maybe_unused]] Decoder decoder) {
#ifdef ZOETROPE_HAS_DRACO
  if (decoder == Decoder::draco) return decode_draco_mesh;
#endif
#ifdef ZOETROPE_HAS_ASSIMP
  if (decoder == Decoder::fbx) return decode_fbx_scene;
#endif
  return nullptr;
}

#ifdef ZOETROPE_HAS_ASSIMP

[[noreturn]] void answer(Decode decode, io::ByteView input, int pipe_end) {
  constexpr unsigned most_seconds = 120;
  for (const int fault : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV})
    std::signal(fault, [](int) { _exit(1); });
  alarm(most_seconds);
  close(STDERR_FILENO);
  try {
    const io::Bytes reply = decode(input);
    for (io::ByteView rest = reply; !rest.empty();) {
      const ssize_t written = write(pipe_end, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) _exit(1);
      rest = rest.subspan(std::max<ssize_t>(written, 0));
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

io::Bytes in_child(Decode decode, io::ByteView input) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "the FBX decoder cannot be started");
  if (child == 0) answer(decode, input, ends[1]);
  close(ends[1]);
  io::Bytes reply;
  io::Bytes piece(1 << 16);
  for (ssize_t count = 0;
       (count = read(ends[0], piece.data(), piece.size())) != 0 && (count > 0 || errno == EINTR);)
    reply.insert(reply.end(), piece.begin(), piece.begin() + std::max<ssize_t>(count, 0));
  close(ends[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0 ? reply : io::Bytes();
}

#endif

}  // namespace

bool has_decoder(Decoder decoder) { return function_of(decoder) != nullptr; }

io::Bytes run_decoder(Decoder decoder, io::ByteView input) {
#ifdef ZOETROPE_HAS_ASSIMP
  if (decoder == Decoder::fbx) return in_child(function_of(decoder), input);
#endif
  const Decode decode = function_of(decoder);
  return decode != nullptr ? decode(input) : io::Bytes();
}

}  // namespace zoetrope::anim
