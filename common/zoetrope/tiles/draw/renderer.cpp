#include <stdexcept>
#include <utility>

#include "zoetrope/tiles/draw/sprites.hpp"
#include "zoetrope/tiles/lens.hpp"
#include "zoetrope/tiles/pool.hpp"
#include "zoetrope/tiles/standing.hpp"
#include "zoetrope/tiles/tile_map.hpp"

namespace zoetrope::tiles {

namespace {

std::optional<io::Rect> scissor_of(const Layer& layer, const Projection& screen, const gl::Device& device) {
  if (!layer.clip_px) return std::nullopt;
  const Box& clip = *layer.clip_px;
  const glm::ivec2 first(screen.device_edge(0, clip.min.x), screen.device_edge(1, clip.min.y));
  const glm::ivec2 end =
      glm::max(first, {screen.device_edge(0, clip.max.x), screen.device_edge(1, clip.max.y)});
  const io::Rect viewport = device.viewport();
  return io::Rect{viewport.x + first.x, viewport.y + screen.size_px.y - end.y, end.x - first.x,
                  end.y - first.y};
}

}  // namespace

struct Renderer::Parts {
  Parts(std::shared_ptr<Resources> resources, const Scene& shown, Method chosen)
      : scene(shown),
        method(chosen),
        kit(std::move(resources), shown.art, chosen == Method::classic),
        sprites(kit),
        tiles(shown.layers.size()),
        sorted_pools(shown.layers.size()),
        footprints(shown.layers.size()),
        palette_sizes(shown.layers.size()) {
    layer_draws.reserve(shown.layers.size());
    for (std::size_t layer = 0; layer < tiles.size(); ++layer) set_up(layer);
  }

  /// Makes the layer's way of drawing, unless the one that it has still suits its tiling.
  void set_up(std::size_t layer) {
    const Tiling& tiling = scene.layers[layer].tiling;
    palette_sizes[layer] = {tiling.palette.size(), tiling.turns};
    if (!tiling.provider) return;
    const Footprint footprint = footprint_of(tiling, scene.art);
    if (std::exchange(footprints[layer], footprint) == footprint && tiles[layer]) return;
    if (method == Method::plain) {
      // A square isometric map fills half of its places, and a long one far fewer.
      const double cells = std::max(tiling.bounds.area(), tiling.grid.places_of(tiling.bounds).area() / 2);
      const bool whole = cells <= static_cells_left;
      if (whole) static_cells_left -= cells;
      tiles[layer] = make_static_tiles(kit, footprint, whole);
    } else if (method == Method::tuned && footprint.fills_cell) {
      tiles[layer] = make_indexed_tiles(kit, footprint);
    } else {
      tiles[layer] = make_pooled_tiles(kit, footprint);
    }
  }

  /// Adds a layer's tiles to the sprites.
  void stand_tiles(std::size_t index) {
    const LayerDraw& layer_draw = layer_draws[index];
    const Tiling& tiling = layer_draw.layer.tiling;
    Pool& pool = sorted_pools[index];
    pool.move_to(window_of(layer_draw.layer, footprints[index], layer_draw.view), tiling);
    tiling.grid.in_drawing_order(pool.window(), [&](Point place) {
      const Tile tile = pool.at(place);
      if (kit.art().opacity(tile) == Opacity::clear) return;
      const Picture& picture = kit.art().picture(tile.picture());
      const Sprite sprite = as_sprite(tiling.grid, picture, place, tile);
      sprites.add(layer_draw, sprite, feet_of(sprite, picture, tiling.grid, place));
    });
  }

  void draw_sorted(std::size_t first, std::size_t end, scene::CutoutSource& source) {
    for (std::size_t index = first; index < end; ++index) {
      if (!scene.layers[index].visible) continue;
      if (tiles[index]) stand_tiles(index);
      sprites.add_sprites(layer_draws[index]);
    }
    const LayerDraw& layer_draw = layer_draws[first];
    const Box seen = layer_draw.view.seen();
    const scene::Cutouts actors =
        source.cutouts(Area{seen.min, seen.max}.moved(layer_draw.layer.offset_px), layer_draw.screen.zoom());
    for (const scene::Cutout& actor : actors.all) sprites.add(layer_draw, actor);
    sprites.flush_sorted(layer_draw, actors.texture);
  }

  const Scene& scene;
  Method method;
  Kit kit;
  SpriteBatch sprites;
  Cover cover;
  double static_cells_left = 17'000'000;
  std::vector<std::unique_ptr<LayerTiles>> tiles;  ///< For each layer; null if it has none.
  std::vector<Pool> sorted_pools;                  ///< For each layer, its tiles while it is sorted.
  std::vector<Footprint> footprints;
  std::vector<std::pair<std::size_t, bool>>
      palette_sizes;  ///< With Tiling::turns, as each footprint was found.
  std::vector<LayerDraw> layer_draws;
};

Renderer::Renderer(gl::Device& device, const Scene& scene, Method method)
    : Renderer(std::make_shared<Resources>(device), scene, method) {}

Renderer::Renderer(std::shared_ptr<Resources> resources, const Scene& scene, Method method)
    : parts_(std::make_unique<Parts>(std::move(resources), scene, method)) {}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const View& view, const DrawOptions& options) {
  if (view.size_px.x < 1 || view.size_px.y < 1) return;
  Parts& parts = *parts_;
  const bool is_tuned = parts.method == Method::tuned;
  const Lens lens(parts.scene, view, options.pull_back.scale, options.pull_back.shift_px);
  parts.layer_draws.clear();
  for (const Layer& layer : parts.scene.layers) {
    const Projection screen = lens.screen_of(layer);
    parts.layer_draws.push_back({layer, lens.view_of(layer), screen, options.smooth && is_tuned,
                                 options.overdraw, options.mipmaps ? mip_level_for(screen.zoom()) : 0,
                                 scissor_of(layer, screen, parts.kit.device()),
                                 is_tuned && options.skip_hidden});
  }
  const std::size_t end_layer = std::min(options.end_layer, parts.tiles.size());
  parts.kit.art().animate(options.seconds);

  const Sorting& sorting = options.sorting;
  if (sorting.actors != nullptr &&
      (sorting.first_layer > sorting.last_layer || sorting.last_layer >= parts.tiles.size()))
    throw std::out_of_range("the layers to sort are not among the scene's");
  const auto is_sorted = [&](std::size_t index) {
    return sorting.actors != nullptr && index >= sorting.first_layer && index <= sorting.last_layer;
  };

  Cover* cover = is_tuned && options.skip_hidden ? &parts.cover : nullptr;
  if (cover != nullptr) cover->reset(view.size_px);
  for (std::size_t index = end_layer; index-- > options.first_layer;) {
    const LayerDraw& layer_draw = parts.layer_draws[index];
    if (layer_draw.layer.visible && parts.tiles[index] && !is_sorted(index))
      parts.tiles[index]->follow(layer_draw, cover);
  }

  for (std::size_t index = options.first_layer; index < end_layer; ++index) {
    const LayerDraw& layer_draw = parts.layer_draws[index];
    if (is_sorted(index) && index == sorting.first_layer)
      parts.draw_sorted(index, sorting.last_layer + 1, *sorting.actors);
    if (!layer_draw.layer.visible || is_sorted(index)) continue;
    if (parts.tiles[index]) parts.tiles[index]->draw(layer_draw);
    if (layer_draw.layer.sprites.empty()) continue;
    parts.sprites.add_sprites(layer_draw);
    parts.sprites.flush(layer_draw);
  }
}

void Renderer::refresh(std::size_t layer) {
  if (parts_->tiles.at(layer)) parts_->tiles[layer]->forget();
  parts_->sorted_pools[layer].forget();
}

void Renderer::refresh(std::size_t layer, Point cell) {
  const Tiling& tiling = parts_->scene.layers.at(layer).tiling;
  if (parts_->palette_sizes[layer] != std::pair(tiling.palette.size(), tiling.turns)) parts_->set_up(layer);
  if (parts_->tiles[layer]) parts_->tiles[layer]->renew(tiling.grid.place_of(cell), tiling);
  parts_->sorted_pools[layer].renew(tiling.grid.place_of(cell), tiling);
}

Residency Renderer::residency(std::size_t layer) const {
  return parts_->tiles.at(layer) ? parts_->tiles[layer]->residency() : Residency{};
}

}  // namespace zoetrope::tiles
