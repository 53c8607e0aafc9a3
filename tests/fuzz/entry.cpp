// libFuzzer's entry point, and without libFuzzer a main() that replays a folder of inputs.
#include <cstdio>

#include "fuzz/fuzz.hpp"

using namespace zoetrope;

namespace {

io::Inputs unpack(std::string_view text) {
  constexpr std::string_view mark = "\n@@@ ";
  const auto files = std::make_shared<io::MemoryFiles>();
  io::Inputs inputs{files, {}};
  for (std::size_t at = text.find(mark); at != std::string_view::npos;) {
    const std::size_t next = text.find(mark, at + 1);
    const std::string_view entry = text.substr(at, next - at).substr(mark.size());
    const std::string name(entry.substr(0, entry.find('\n')));
    files->add(name, io::to_bytes(entry.substr(std::min(name.size() + 1, entry.size()))));
    if (inputs.paths.empty()) inputs.paths = {name};
    at = next;
  }
  return inputs;
}

/// Empty if it opens.
std::string refusal_of(io::ByteView input) {
  const io::Inputs inputs = unpack(io::as_text(input));
  try {
    if (inputs.paths.empty()) return "no file";
    fuzz::load(inputs);
    return "";
  } catch (const io::Error& error) {
    return error.what();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  refusal_of({data, size});
  return 0;
}

#ifndef ZOETROPE_LIBFUZZER
/// A seed-* must open and a refused-* must not; any other input may do either.
int main(int /*argc*/, char** argv) {
  const io::DiskFiles disk;
  const std::vector<std::string> paths = disk.list(argv[1]);
  bool passed = !paths.empty();
  for (const std::string& path : paths) {
    const std::string refusal = refusal_of(disk.read(path));
    std::printf("%s: %s\n", path.c_str(), refusal.empty() ? "opens" : refusal.c_str());
    if (path.find(refusal.empty() ? "/refused-" : "/seed-") != std::string::npos) passed = false;
  }
  return passed ? 0 : 1;
}
#endif
