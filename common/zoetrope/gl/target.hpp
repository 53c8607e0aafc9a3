// Drawing somewhere other than the whole screen: off-screen targets, and passes that select and clear them.
#pragma once

#include <optional>

#include <glm/vec4.hpp>

#include "zoetrope/gl/texture.hpp"

namespace zoetrope::gl {

struct TargetOptions {
  int width = 1;
  int height = 1;
  Format format = Format::rgba8;
  int levels = 1;
  Sampling sampling = smooth;
  bool depth = false;
  int samples = 0;  ///< Multisampling, for rgba8; cut to the device's limit.
};

class Target {
 public:
  Target() = default;
  Target(Device& device, const TargetOptions& options);

  /// What has been drawn, up to the end of the last pass. Its first row is the picture's bottom one.
  const Texture& texture() const { return texture_; }
  Texture& texture() { return texture_; }

  /// What has been drawn so far, top row first. Waits for the GPU.
  io::Image read() const;

  /// Returns once all drawing into it is done.
  void finish() const;

  int width() const { return texture_.width(); }
  int height() const { return texture_.height(); }

 private:
  friend class Pass;

  unsigned drawn_framebuffer() const {
    return (multisampled_.name() != 0 ? multisampled_ : framebuffer_).name();
  }
  void resolve() const;

  Texture texture_;
  Object framebuffer_;
  Object multisampled_;
  Object color_samples_;
  Object depth_;
  mutable bool samples_invalid_ = false;
};

struct PassOptions {
  const Target* target = nullptr;  ///< Null keeps the framebuffer that is bound.
  std::optional<Rect> viewport;    ///< Unset: all of the target, or the viewport in force.
  std::optional<glm::vec4> clear_color;
  bool clear_depth = false;
  /// Nothing more is drawn on top of this pass. Its end invalidates depth and a target's samples, which saves
  /// a tile-based GPU from storing them.
  bool last = false;
};

/// While one lives, drawing goes to its target and viewport; clearing touches that viewport alone. The
/// framebuffer and viewport from before come back at its end, so passes nest.
class Pass {
 public:
  Pass(Device& device, const PassOptions& options);
  ~Pass();
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

 private:
  void invalidate() const;

  const Target* target_;
  bool invalidates_;
  unsigned outer_framebuffer_;
  Rect outer_viewport_;
};

}  // namespace zoetrope::gl
