#include "zoetrope/tiles/import/ldtk/stack.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::tiles::ldtk {

Stack::Stack(Layer blank, std::string file)
    : blank_(std::move(blank)),
      file_(std::move(file)),
      heights_(static_cast<int>(blank_.tiling.bounds.max.x), static_cast<int>(blank_.tiling.bounds.max.y)) {}

Layer& Stack::layer_at(int height) {
  while (std::ssize(layers_) <= height) {
    io::limits::map_layers.check(layers_.size() + 1, file_);
    layers_.push_back(blank_);
    if (layers_.size() > 1) layers_.back().name += fmt::format(" +{}", layers_.size() - 1);
  }
  return layers_[height];
}

void Stack::add(Tile tile, glm::dvec2 corner_px, int side_px, float opacity) {
  covered_px_ = hull(covered_px_, {glm::floor(corner_px), glm::ceil(corner_px + glm::dvec2(side_px))});
  const Tiling& blank = blank_.tiling;
  const glm::dvec2 cell_px = blank.grid.cell_px;
  const Box all{glm::floor(corner_px / cell_px), glm::ceil((corner_px + glm::dvec2(side_px)) / cell_px)};
  const Box cells = io::intersection(all, blank.bounds);
  const auto height_of = [&](Point cell) -> int& {
    return heights_.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
  };

  if (opacity == 1 && side_px == blank.grid.cell_px.x && all.area() == 1 && cells == all) {
    Tiling& tiling = layer_at(height_of(cells.min)++).tiling;
    if (!tiling.provider) tiling.provider = std::make_shared<StoredTiles>();
    *static_cast<StoredTiles&>(*tiling.provider).row_from(cells.min) = tile;
    const auto place = std::lower_bound(tiling.palette.begin(), tiling.palette.end(), tile.picture());
    if (place == tiling.palette.end() || *place != tile.picture())
      tiling.palette.insert(place, tile.picture());
    return;
  }
  // A layer's sprites are drawn over its tiles, so it can share the highest layer that is under it.
  int height = 1;
  io::for_each_point(cells, [&](Point cell) { height = std::max(height, height_of(cell)); });
  io::for_each_point(cells, [&](Point cell) { height_of(cell) = height; });
  layer_at(height - 1)
      .sprites.push_back(
          {.tile = tile, .position = corner_px, .size = glm::dvec2(side_px), .opacity = opacity});
}

std::vector<Layer> Stack::take(const Box& level_px) {
  layer_at(0);
  const Box inside = level_px.moved(-Point(glm::round(blank_.offset_px)));
  for (Layer& layer : layers_) {
    if (hull(inside, covered_px_) != inside) layer.clip_px = inside;
  }
  return std::move(layers_);
}

}  // namespace zoetrope::tiles::ldtk
