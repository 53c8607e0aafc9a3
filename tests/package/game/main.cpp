// Draws a game's frame in a context of its own: first from GL's default state, then from an odd one under a
// guard. Both must give the same picture, and the odd state must survive. Usage: GAME FILE. It prints how
// many pixels are covered, and the milliseconds from the start of loading to the end of the first frame.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "zoetrope/gl/host_state.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/io/error.hpp"

#include "game.hpp"
#include "own_state.hpp"

using namespace zoetrope;

namespace {

io::Image picture_of(gl::Device& device, const std::string& path) {
  const gl::Pass pass(device, {.clear_color = glm::vec4(0), .clear_depth = true});
  load_and_draw(device, path);
  return device.read_pixels(device.viewport());
}

void run(const std::string& path) {
  const auto require = [&](bool holds, const char* complaint) {
    if (!holds) throw io::Error(path, complaint);
  };
  open_context(side);
  gl::Device device;
  const auto start = std::chrono::steady_clock::now();
  const io::Image picture = picture_of(device, path);
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

  set_odd_state();
  const std::vector<float> state = read_state();
  {
    const gl::HostStateGuard guard(device);
    require(picture_of(device, path) == picture, "the game's state changed the picture");
  }
  require(read_state() == state, "the game's state was changed");
  require(device.take_error() == nullptr, "there was a GL error");
  require(device.counters().objects == 0, "GL objects were left");
  std::printf(
      "%td %.1f\n",
      std::count_if(picture.pixels.begin(), picture.pixels.end(), [](io::Rgba pixel) { return pixel.a > 0; }),
      taken.count());
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(argc > 1 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
