#include "zoetrope/tiles/renderer.hpp"

#include "zoetrope/tiles/draw/sprites.hpp"

namespace zoetrope::tiles {

struct Renderer::Parts {
  Parts(gl::Device& device, const Scene& shown, Method chosen)
      : scene(shown), method(chosen), kit(device, shown.art, chosen == Method::classic), sprites(kit) {}

  const Scene& scene;
  Method method;
  Kit kit;
  SpriteBatch sprites;
  Cover cover;
  std::vector<std::unique_ptr<LayerTiles>> tiles;  ///< For each layer; null if it has none.
  std::vector<LayerDraw> layer_draws;
};

Renderer::Renderer(gl::Device& device, const Scene& scene, Method method)
    : parts_(std::make_unique<Parts>(device, scene, method)) {
  double static_cells_left = 17'000'000;
  parts_->layer_draws.reserve(scene.layers.size());
  for (const Layer& layer : scene.layers) {
    std::unique_ptr<LayerTiles>& tiles = parts_->tiles.emplace_back();
    if (!layer.tiling.provider) continue;
    const Footprint footprint = footprint_of(layer.tiling, scene.art);
    if (method == Method::plain) {
      // A square isometric map fills half of its places, and a long one far fewer.
      const Box& bounds = layer.tiling.bounds;
      const double cells = std::max(bounds.area(), layer.tiling.grid.places_of(bounds).area() / 2);
      const bool whole = cells <= static_cells_left;
      if (whole) static_cells_left -= cells;
      tiles = make_static_tiles(parts_->kit, footprint, whole);
    } else if (method == Method::tuned && footprint.fills_cell) {
      tiles = make_indexed_tiles(parts_->kit, footprint);
    } else {
      tiles = make_pooled_tiles(parts_->kit, footprint);
    }
  }
}

Renderer::~Renderer() = default;

void Renderer::draw(const View& view, const DrawOptions& options) {
  if (view.size_px.x < 1 || view.size_px.y < 1) return;
  Parts& parts = *parts_;
  const bool is_tuned = parts.method == Method::tuned;
  const Lens lens(parts.scene, view, options.pull_back);
  parts.layer_draws.clear();
  for (const Layer& layer : parts.scene.layers) {
    parts.layer_draws.push_back(
        {layer, lens.view_of(layer), lens.screen_of(layer), options.smooth && is_tuned, options.overdraw});
  }
  parts.kit.art().animate(options.seconds);

  Cover* cover = is_tuned && options.skip_hidden ? &parts.cover : nullptr;
  if (cover != nullptr) cover->reset(view.size_px);
  for (std::size_t index = parts.tiles.size(); index-- > 0;) {
    const LayerDraw& layer_draw = parts.layer_draws[index];
    if (layer_draw.layer.visible && parts.tiles[index]) parts.tiles[index]->follow(layer_draw, cover);
  }

  for (std::size_t index = 0; index < parts.tiles.size(); ++index) {
    const LayerDraw& layer_draw = parts.layer_draws[index];
    if (!layer_draw.layer.visible) continue;
    if (parts.tiles[index]) parts.tiles[index]->draw(layer_draw);
    parts.sprites.draw(layer_draw);
  }
}

void Renderer::refresh(std::size_t layer) {
  if (parts_->tiles.at(layer)) parts_->tiles[layer]->forget();
}

Residency Renderer::residency(std::size_t layer) const {
  return parts_->tiles.at(layer) ? parts_->tiles[layer]->residency() : Residency{};
}

}  // namespace zoetrope::tiles
