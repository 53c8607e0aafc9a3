// The sky with its clouds, its sun or its moon and stars, and the mountains round the horizon.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Sky {
 public:
  explicit Sky(gl::Device& device);
  ~Sky();

  /// Draw it after what is opaque: it fills only what is still at the far plane.
  void draw(const Frame& frame);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::scene
