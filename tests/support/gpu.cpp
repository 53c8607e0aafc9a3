#include "support/gpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include <doctest/doctest.h>

#include "zoetrope/app/hosts/host.hpp"
#include "zoetrope/io/write.hpp"

#include "support/places.hpp"

namespace zoetrope::test {
namespace {

const gl::DeviceOptions& with_context(const gl::DeviceOptions& options) {
  // Never destroyed: drivers do not expect calls once the process is ending.
  static const app::Host* const host = app::make_headless_host({}).release();
  REQUIRE(host != nullptr);
  return options;
}

}  // namespace

Gpu::Gpu(const gl::DeviceOptions& options) : device(with_context(options)) {}

Gpu::~Gpu() {
  const char* error = device.take_error();
  CHECK(std::string(error != nullptr ? error : "").empty());
  CHECK(device.counters().objects == 0);
  CHECK(device.counters().gpu_bytes == 0);
}

io::Image Gpu::render(int width, int height, const std::function<void()>& draw, glm::vec4 clear_color) {
  const gl::Target target(device, {.width = width, .height = height, .depth = true});
  const gl::Pass pass(device, {.target = &target, .clear_color = clear_color, .clear_depth = true});
  draw();
  return target.read();
}

Difference difference(const io::Image& a, const io::Image& b, int threshold) {
  REQUIRE(a.width == b.width);
  REQUIRE(a.height == b.height);
  Difference result;
  const auto count = static_cast<double>(a.pixels.size());
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const io::Rgba p = a.pixels[i];
    const io::Rgba q = b.pixels[i];
    const auto gaps = {std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)};
    for (const int gap : gaps) result.mean += gap / (4 * count);
    result.largest = std::max(result.largest, std::max(gaps));
    if (std::max(gaps) > threshold) result.share += 1 / count;
  }
  return result;
}

void keep(const io::Image& picture, const std::string& name) {
  io::write_file(artifact(name + ".png"), io::encode_png(picture));
}

}  // namespace zoetrope::test
