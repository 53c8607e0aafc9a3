// What the ways of drawing a layer have in common.
#pragma once

#include <optional>

#include "zoetrope/tiles/cover.hpp"
#include "zoetrope/tiles/draw/gpu_art.hpp"
#include "zoetrope/tiles/draw/quads.hpp"
#include "zoetrope/tiles/renderer.hpp"

namespace zoetrope::tiles {

/// One layer in one frame.
struct LayerDraw {
  const Layer& layer;
  Projection view;    ///< Decides what is held.
  Projection screen;  ///< Decides where it is drawn. The same, unless the picture is pulled back.
  bool smooth = false;
  bool overdraw = false;

  /// Whether opaque art on this layer hides what is behind it.
  bool is_solid() const { return layer.tint.a >= 1; }
  gl::Blend blend(bool opaque_art) const {
    return opaque_art && is_solid() && !overdraw ? gl::Blend::off : gl::Blend::premultiplied;
  }
};

/// Places layers in a view, with its zoom kept in range.
class Lens {
 public:
  Lens(const Scene& scene, const View& view, const PullBack& pull_back);

  Projection view_of(const Layer& layer) const { return project(layer_centre(layer, view_, origin_), view_); }
  Projection screen_of(const Layer& layer) const {
    return project(layer_centre(layer, view_, origin_) - shift_px_ / screen_.zoom, screen_);
  }

 private:
  glm::dvec2 origin_;
  glm::dvec2 shift_px_;
  View view_;
  View screen_;
};

enum class Shader { tile, window, animated_window, sprite };

/// What all layers draw with.
class Kit {
 public:
  Kit(gl::Device& device, const Art& art, bool opaque_apart);

  /// The program, with the art, the projection and the tint set. It is compiled on first use.
  const gl::Program& prepare(Shader shader, const LayerDraw& layer_draw);

  Quads make_quads(const Quads::Layout& layout, std::size_t capacity) const {
    return {device_, indices_, layout, capacity};
  }
  gl::Device& device() const { return device_; }
  GpuArt& art() { return art_; }

 private:
  gl::Device& device_;
  GpuArt art_;
  gl::Buffer indices_;
  std::array<std::array<std::optional<gl::Program>, 2>, 4> programs_;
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
