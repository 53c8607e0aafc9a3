// A headless GL context for render tests.
#pragma once

#include <functional>
#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::test {

/// A device on the process's one EGL context. At its end the test fails on any GL error or leaked object, so
/// declare it before the objects that use it.
class Gpu {
 public:
  explicit Gpu(const gl::DeviceOptions& options = {});
  ~Gpu();

  /// Calls `draw` inside a pass on a cleared target with depth, and returns the picture.
  io::Image render(int width, int height, const std::function<void()>& draw, glm::vec4 clear_color = {});

  gl::Device device;
};

struct Difference {
  int largest = 0;   ///< In any channel.
  double mean = 0;   ///< Over all channels.
  double share = 0;  ///< Of pixels with a channel more than the threshold apart.
};

Difference difference(const io::Image& a, const io::Image& b, int threshold = 16);

/// Writes the picture among the build's artifacts.
void keep(const io::Image& picture, const std::string& name);

}  // namespace zoetrope::test
