#include <algorithm>
#include <chrono>
#include <utility>

#include "zoetrope/tiles/draw/kit.hpp"
#include "zoetrope/tiles/tile_map.hpp"

namespace zoetrope::tiles {
namespace {

/// The gap between a box and the view, in views; 0 if they meet.
double views_away(const Box& box, const View& view) {
  const glm::dvec2 size = glm::dvec2(view.size_px) / view.zoom;
  const glm::dvec2 gap =
      glm::max(glm::dvec2(box.min) - view.centre, view.centre - glm::dvec2(box.max)) / size - 0.5;
  return std::max({gap.x, gap.y, 0.0});
}

/// From far away the whole view is more than one map's renderer may take in, so the map is drawn into its own
/// part of it, without parallax.
void draw_small(gl::Device& device, const WorldRenderer::Held& held, const View& view,
                const DrawOptions& options) {
  const glm::dvec2 size = view.size_px;
  const auto on_screen = [&](Point point) {
    return glm::clamp((glm::dvec2(point) - view.centre) * view.zoom + size / 2.0, {}, size);
  };
  const glm::ivec2 first = glm::floor(on_screen(held.bounds_px.min));
  const glm::ivec2 end = glm::ceil(on_screen(held.bounds_px.max));
  View part = held.view_of(view);
  part.centre += (glm::dvec2(first + end) - size) / 2.0 / view.zoom;
  part.size_px = end - first;
  part.parallax = false;
  const io::Rect whole = device.viewport();
  const gl::Pass pass(device, {.viewport = io::Rect{whole.x + first.x, whole.y + view.size_px.y - end.y,
                                                    part.size_px.x, part.size_px.y}});
  held.tiles->draw(part, options);
}

/// The actors that stand in one map, in its own pixels.
struct MapActors final : scene::CutoutSource {
  scene::Cutouts cutouts(const Area& /*seen*/, double /*zoom*/) override { return own; }

  scene::Cutouts own;
};

/// An image that repeats without end would cover the map's neighbours.
void keep_within_bounds(Map& map) {
  for (std::size_t index = 0; index < map.layers.size(); ++index) {
    Layer& layer = map.scene.layers[index];
    if (map.layers[index].kind != LayerInfo::Kind::image || !layer.tiling.provider) continue;
    const Box cells{cell_at(layer, map.bounds_px.min),
                    cell_at(layer, map.bounds_px.max - Point{1, 1}) + Point{1, 1}};
    if (layer.tiling.bounds.area() > 1) layer.tiling.bounds = io::intersection(layer.tiling.bounds, cells);
  }
}

}  // namespace

WorldRenderer::WorldRenderer(gl::Device& device, const World& world, Method method, io::Warnings* warnings)
    : world_(world),
      method_(method),
      resources_(std::make_shared<Resources>(device)),
      is_settled_(world.maps.size()),
      has_warned_(world.maps.size()),
      edits_(world.maps.size()),
      warnings_(warnings) {
  resources_->is_shared = true;
}

WorldRenderer::~WorldRenderer() = default;

void WorldRenderer::add(std::size_t index, io::TaskOf<Map>& task) {
  io::Warnings repeated;
  Map map = task.result(has_warned_[index] ? &repeated : warnings_);
  has_warned_[index] = true;
  for (const auto& [layer, tiling] : edits_[index]) {
    const auto is_lost = [&](PictureId picture) { return picture >= map.scene.art.pictures.size(); };
    if (layer >= map.layers.size() || std::any_of(tiling.palette.begin(), tiling.palette.end(), is_lost))
      throw io::Error(world_.maps[index].name,
                      "has changed on disk, and no longer fits the tiles that were set in it");
    map.scene.layers[layer].tiling = tiling;
    map.layers[layer].reach = footprint_of(tiling, map.scene.art).reach;
    map.layers[layer].is_edited = true;
  }
  keep_within_bounds(map);
  const WorldMap& entry = world_.maps[index];
  Held held{index, entry.position_px, hull(entry.bounds_px, map.bounds_px.moved(entry.position_px)),
            std::make_unique<TileMap>(resources_, std::move(map), method_)};
  for (Sheet& sheet : held.tiles->map().scene.art.sheets) sheet.image = {};
  held_.insert(
      std::find_if(held_.begin(), held_.end(), [&](const Held& other) { return other.index > index; }),
      std::move(held));
}

/// Does one step for the nearest map that is missing within `margin` views. Returns false if there is none.
bool WorldRenderer::step_toward(const View& view, double margin) {
  if (!task_) {
    std::optional<double> nearest;
    for (std::size_t index = 0; index < world_.maps.size(); ++index) {
      const double away = views_away(world_.maps[index].bounds_px, view);
      if (is_settled_[index] || away > margin || (nearest && away >= *nearest)) continue;
      nearest = away;
      loading_ = index;
    }
    if (!nearest) return false;
    task_ = world_.maps[loading_].start_loading();
    is_read_ = false;
  }
  try {
    if (!is_read_) {
      is_read_ = !task_->step();
      return true;
    }
    add(loading_, *task_);
  } catch (const io::Error& error) {
    io::report({std::string(error.what()) + "; the world is shown without this map"}, warnings_);
  }
  is_settled_[loading_] = true;
  task_.reset();
  return true;
}

void WorldRenderer::drop_far(const View& view) {
  std::erase_if(held_, [&](const Held& held) {
    if (views_away(held.bounds_px, view) <= 1) return false;
    is_settled_[held.index] = false;
    const Map& map = held.tiles->map();
    edits_[held.index].clear();
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
      if (map.layers[layer].is_edited) edits_[held.index].push_back({layer, map.scene.layers[layer].tiling});
    }
    return true;
  });
  if (task_ && views_away(world_.maps[loading_].bounds_px, view) > 1) task_.reset();
}

void WorldRenderer::follow(const View& view, double budget_ms) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  drop_far(view);
  while (step_toward(view, 0.5) &&
         std::chrono::duration<double, std::milli>(Clock::now() - start).count() < budget_ms) {
  }
}

void WorldRenderer::load_seen(const View& view) {
  drop_far(view);
  while (step_toward(view, 0)) {
  }
}

void WorldRenderer::draw_map(const Held& held, const View& view, const DrawOptions& options) {
  // Large tiles and parallax reach a little way beyond a map.
  if (views_away(held.bounds_px, view) >= 0.25) return;
  if (view.zoom >= least_zoom(held.tiles->map().scene, view.size_px)) {
    held.tiles->draw(held.view_of(view), options);
  } else {
    draw_small(resources_->device(), held, view, options);
  }
}

void WorldRenderer::draw(const View& view, const DrawOptions& options) {
  const Sorting& sorting = options.sorting;
  const auto layers = [&](std::size_t first, std::size_t end) {
    DrawOptions part = options;
    part.first_layer = std::max(first, options.first_layer);
    part.end_layer = std::min(end, options.end_layer);
    part.sorting = {};
    return part;
  };
  if (sorting.actors == nullptr) {
    for (const Held& held : held_) draw_map(held, view, options);
    return;
  }
  const glm::dvec2 half = glm::dvec2(view.size_px) / (2 * view.zoom) + 1.0;
  const scene::Cutouts actors = sorting.actors->cutouts({view.centre - half, view.centre + half}, view.zoom);
  const auto home_of = [&](glm::dvec2 feet) {
    const auto gap = [&](const Held& held) {
      return glm::distance(feet,
                           glm::clamp(feet, glm::dvec2(held.bounds_px.min), glm::dvec2(held.bounds_px.max)));
    };
    return &*std::min_element(held_.rbegin(), held_.rend(),
                              [&](const Held& a, const Held& b) { return gap(a) < gap(b); });
  };
  for (const Held& held : held_) draw_map(held, view, layers(0, sorting.first_layer));
  for (const Held& held : held_) {
    cutouts_.clear();
    for (const scene::Cutout& actor : actors.all) {
      if (home_of(actor.feet) != &held) continue;
      scene::Cutout& own = cutouts_.emplace_back(actor);
      own.feet -= glm::dvec2(held.position_px);
      for (glm::dvec2& corner : own.corners) corner -= glm::dvec2(held.position_px);
    }
    MapActors standing;
    standing.own = {actors.texture, cutouts_};
    DrawOptions sorted = layers(sorting.first_layer, sorting.last_layer + 1);
    sorted.sorting = {&standing, sorting.first_layer, sorting.last_layer};
    draw_map(held, view, sorted);
  }
  for (const Held& held : held_) draw_map(held, view, layers(sorting.last_layer + 1, options.end_layer));
}

}  // namespace zoetrope::tiles
