// What the ways of drawing a layer have in common.
#pragma once

#include <map>
#include <optional>

#include "zoetrope/tiles/cover.hpp"
#include "zoetrope/tiles/draw/gpu_art.hpp"
#include "zoetrope/tiles/draw/quads.hpp"
#include "zoetrope/tiles/tile_map.hpp"
#include "zoetrope/tiles/view.hpp"

namespace zoetrope::tiles {

/// One layer in one frame.
struct LayerDraw {
  const Layer& layer;
  Projection view;    ///< Decides what is held.
  Projection screen;  ///< Decides where it is drawn. The same, unless the picture is pulled back.
  bool smooth = false;
  bool overdraw = false;
  int mip_level = 0;
  std::optional<io::Rect> scissor{};
  bool skips = false;  ///< Whether to leave out what is clear.

  /// Premultiplied.
  glm::vec4 tint() const { return glm::vec4(glm::vec3(layer.tint), 1) * layer.tint.a; }

  /// Whether opaque art on this layer hides what is behind it.
  bool is_solid() const { return layer.tint.a >= 1 && !scissor; }
  gl::DrawState state(bool opaque_art) const {
    return {.blend = opaque_art && is_solid() && !overdraw ? gl::Blend::off : gl::Blend::premultiplied,
            .scissor = scissor};
  }
};

enum class Shader { tile, window, animated_window, sprite, sprite_or_actor };

/// What the renderers of a world's maps have in common, so that a new map costs no shader and seldom an
/// atlas.
class Resources {
 public:
  explicit Resources(gl::Device& device);

  std::shared_ptr<GpuArt> art_for(const Art& art, bool opaque_apart);

  /// The first use of a shader links all its variants, so that no zoom or fade stalls on one.
  const gl::Program& program(Shader shader, const LayerDraw& layer_draw);

  gl::Device& device() const { return device_; }
  const gl::Buffer& indices() const { return indices_; }

  bool is_shared = false;  ///< Whether equal art is worth looking for.

 private:
  gl::Device& device_;
  gl::Buffer indices_;
  std::array<std::array<std::optional<gl::Program>, 8>, 5> programs_;
  std::map<std::uint64_t, std::weak_ptr<GpuArt>> arts_;
  std::shared_ptr<GpuArt> last_art_;  ///< Kept across a gap between maps.
};

/// What all layers of a scene draw with.
class Kit {
 public:
  Kit(std::shared_ptr<Resources> resources, const Art& art, bool opaque_apart)
      : resources_(std::move(resources)), art_(resources_->art_for(art, opaque_apart)) {}

  /// The program, with the art, the projection and the tint set.
  const gl::Program& prepare(Shader shader, const LayerDraw& layer_draw);

  Quads make_quads(const Quads::Layout& layout, std::size_t capacity) const {
    return {device(), resources_->indices(), layout, capacity};
  }
  gl::Device& device() const { return resources_->device(); }
  GpuArt& art() { return *art_; }

 private:
  std::shared_ptr<Resources> resources_;
  std::shared_ptr<GpuArt> art_;
};

/// A way to hold and draw one layer's tiles.
class LayerTiles {
 public:
  virtual ~LayerTiles() = default;

  /// Catches up with the view. Layers are called front to back; `cover` is null if nothing is to be skipped.
  virtual void follow(const LayerDraw& layer_draw, Cover* cover) = 0;

  /// Layers are called back to front.
  virtual void draw(const LayerDraw& layer_draw) = 0;

  virtual void forget() = 0;

  /// Asks the provider again for one place, if it is held.
  virtual void renew(Point place, const Tiling& tiling) = 0;

  virtual Residency residency() const = 0;
};

/// With `whole` false it holds a stretch round the first view.
std::unique_ptr<LayerTiles> make_static_tiles(Kit& kit, const Footprint& footprint, bool whole);
std::unique_ptr<LayerTiles> make_pooled_tiles(Kit& kit, const Footprint& footprint);
/// For a layer whose tiles fill their cells.
std::unique_ptr<LayerTiles> make_indexed_tiles(Kit& kit, const Footprint& footprint);

/// A tile's quad is this four times over; tile.vert finds the corners.
struct TileVertex {
  glm::ivec2 anchor;  ///< From a corner that its batch shares.
  Tile tile;

  static Quads::Layout layout(bool dynamic);
};

/// Sets up tile.vert for a batch whose anchors count from `corner_px`.
void place_batch(const gl::Program& program, const LayerDraw& layer_draw, Point corner_px);

}  // namespace zoetrope::tiles
