// The front door: load a pack, run its tags with a Player, and draw any number of copies in one call.
#pragma once

#include <limits>
#include <memory>
#include <span>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/box.hpp"
#include "zoetrope/io/write.hpp"
#include "zoetrope/patch/packer.hpp"
#include "zoetrope/scene/camera.hpp"
#include "zoetrope/scene/cutouts.hpp"

namespace zoetrope::patch {

// Zoetrope::patch_runtime reads a pack. Zoetrope::patch also packs whatever open_frames takes. All throw
// io::Error.
inline namespace ZOETROPE_PATCH_LOADERS {

/// The files must outlive the task.
std::unique_ptr<io::TaskOf<Pack>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& options = {});

inline Pack load(const io::FileSource& files, const std::string& path, const LoadOptions& options = {}) {
  return start_loading(files, path, options)->result(options.warnings);
}

inline Pack load(const std::string& path, const LoadOptions& options = {}) {
  return load(io::DiskFiles(), path, options);
}

}  // namespace ZOETROPE_PATCH_LOADERS

/// Runs an animation's tags for one character, with their direction and repeats.
class Player {
 public:
  /// It starts by looping every frame. The timeline must outlive it.
  explicit Player(const Timeline& timeline) : timeline_(&timeline), tag_(timeline.all()) {}

  /// From the tag's start, unless it is playing already. Throws io::Error if there is none of that name.
  void play(std::string_view tag);
  void restart() { time_s_ = 0; }
  void advance(double delta_s) { time_s_ += delta_s; }

  /// Once a tag has been played as often as it asks, its last frame stays.
  int frame() const;
  bool finished() const { return tag_.repeat > 0 && time_s_ >= end_s_; }
  const Tag& tag() const { return tag_; }

 private:
  const Timeline* timeline_;
  Tag tag_;
  double time_s_ = 0;
  double end_s_ = 0;
  int last_frame_ = 0;
};

/// One copy of a sprite, in the camera's world.
struct Instance {
  int frame = 0;
  glm::dvec2 position{};
  /// The pixel of the picture that stands at `position`. Left as it is, it is Timeline::pivot_at, or else the
  /// top left corner.
  glm::vec2 pivot{std::numeric_limits<float>::quiet_NaN()};
  glm::vec2 scale{1};  ///< A negative x flips it.
  float clockwise_rad = 0;
  glm::vec4 color{1};  ///< Multiplies the picture. Premultiplied.
};

/// The box round a slice of the frame that a copy shows, in the world. Nothing where the frame lacks it.
/// Throws like Timeline::slice_at.
std::optional<io::Box<2, double>> slice_of(const Pack& pack, const Instance& instance, std::string_view name);

struct GpuLevel;

/// A pack on the GPU. It keeps no pixels on the CPU, and the pack need not outlive it.
class Sprite {
 public:
  /// Throws io::Error if a page is beyond the device's limits.
  Sprite(gl::Device& device, const Pack& pack);
  Sprite(Sprite&&) noexcept;
  Sprite& operator=(Sprite&&) noexcept;
  ~Sprite();

  Layout layout() const { return layout_; }
  int width() const;
  int height() const;

  /// For inspection. Its header is not installed.
  const std::vector<GpuLevel>& levels() const { return levels_; }

 private:
  friend class Batch;
  friend class Actors;

  Layout layout_;
  std::uint64_t serial_;           ///< No two sprites share one.
  std::vector<glm::vec2> pivots_;  ///< For each frame.
  std::vector<GpuLevel> levels_;
};

/// The switches are for teaching; each changes only the time.
struct BatchOptions {
  bool trim = true;         ///< Draw an outline in place of each quad.
  bool skip_hidden = true;  ///< With `trim`: leave out what is behind the opaque insides of large copies.
  bool unpacked = true;     ///< Read small mip levels as whole frames, without the index.
  bool overdraw = false;    ///< Adds heat for each pixel shaded, in place of the art. Clear to black first.
};

/// One serves any number of sprites. It allocates only for more instances than ever before. It holds GL
/// objects: after a lost context, make another.
class Batch {
 public:
  explicit Batch(gl::Device& device);
  Batch(Batch&&) noexcept;
  Batch& operator=(Batch&&) noexcept;
  ~Batch();

  /// Blends them in order over the viewport, whose size is `viewport_px`, in one call. All share the mip
  /// level of their mean scale. `pixelated` magnifies into squares, for pixel art.
  void draw(const Sprite& sprite, std::span<const Instance> instances, const scene::Camera2D& camera,
            glm::vec2 viewport_px, bool pixelated = false, const BatchOptions& options = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Copies of any number of sprites, for a tile map to draw among its scenery: see tiles::Sorting. Each is
/// sorted by its position, so give it a pivot at its feet. It holds GL objects: after a lost context, make
/// another.
class Actors final : public scene::CutoutSource {
 public:
  explicit Actors(gl::Device& device);
  Actors(Actors&&) noexcept;
  Actors& operator=(Actors&&) noexcept;
  ~Actors() override;

  /// Call it each frame, before add().
  void clear();

  /// As for Batch::draw. The sprite must stay until the map is drawn.
  void add(const Sprite& sprite, std::span<const Instance> instances, bool pixelated = false);

  /// Throws io::Error if the frames in view do not fit the GPU's largest texture together.
  scene::Cutouts cutouts(const io::Box<2, double>& seen, double zoom) override;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace zoetrope::patch
