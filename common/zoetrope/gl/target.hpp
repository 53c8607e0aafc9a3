// Textures, off-screen targets that draw into them, and passes that select and clear a target.
#pragma once

#include <optional>

#include <glm/vec4.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::gl {

/// Integer (`ui`) and 32-bit float formats are read with Filter::nearest only. The 16-bit float formats are
/// uploaded as 32-bit floats. Float formats and `rgb8` are not for drawing into.
enum class Format {
  r8,
  rg8,
  rgb8,
  rgba8,
  rgba4,
  srgb8_alpha8,
  r8ui,
  rgba8ui,
  r16ui,
  rg16ui,
  rgba16ui,
  r32ui,
  rg32ui,
  rgba32ui,
  r16f,
  rgba16f,
  r32f,
  rgba32f,
  depth24,  ///< For a Target with no colour. Shaders read it as a sampler2DShadow.
};

enum class Filter { nearest, linear };
enum class Wrap { clamp, repeat, mirror };

struct Sampling {
  Filter minify = Filter::nearest;  ///< `linear` also blends between mip levels.
  Filter magnify = Filter::nearest;
  Wrap wrap_x = Wrap::clamp;
  Wrap wrap_y = Wrap::clamp;
  bool mip_levels = true;  ///< If not, shaders see level 0 alone.

  bool operator==(const Sampling&) const = default;
};

inline constexpr Sampling smooth{Filter::linear, Filter::linear};
inline constexpr Sampling smooth_repeat{Filter::linear, Filter::linear, Wrap::repeat, Wrap::repeat};

struct TextureOptions {
  static constexpr int all_levels = 32;

  int width = 1;
  int height = 1;
  int layers = 0;  ///< 0 makes a sampler2D; more make a sampler2DArray.
  int levels = 1;  ///< Cut to as many as the size has.
  Format format = Format::rgba8;
  Sampling sampling;
  io::ByteView contents;  ///< Level 0 of every layer, rows unpadded; the other levels are made from it.
};

class Texture {
 public:
  Texture() = default;

  /// Throws io::Error if the size is beyond the device's limits.
  Texture(Device& device, const TextureOptions& options);

  /// `pixels` holds the area's rows, unpadded.
  void write(const io::Rect& area, io::ByteView pixels, int layer = 0, int level = 0);

  /// Makes the smaller levels from level 0.
  void generate_levels();

  void set_sampling(const Sampling& sampling);

  int width() const { return width_; }
  int height() const { return height_; }
  int layers() const { return layers_; }
  int levels() const { return levels_; }
  std::uint64_t bytes() const { return object_.bytes(); }
  unsigned name() const { return object_.name(); }

 private:
  friend class Program;

  /// Returns the GL target.
  unsigned bind(int unit) const;

  Object object_;
  int width_ = 0;
  int height_ = 0;
  int layers_ = 0;
  int levels_ = 0;
  Format format_ = Format::rgba8;
};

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
  const Target* target = nullptr;    ///< Null keeps the framebuffer that is bound.
  std::optional<io::Rect> viewport;  ///< Unset: all of the target, or the viewport in force.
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
  io::Rect outer_viewport_;
};

}  // namespace zoetrope::gl
