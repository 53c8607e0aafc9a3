#include "zoetrope/tiles/scene.hpp"

#include <cmath>
#include <numbers>

namespace zoetrope::tiles {
namespace {

Box reach_of(const Picture& picture, const Tiling& tiling) {
  const Point size = picture.drawn_size;
  Box reach{{0, -size.y}, {size.x, 0}};
  if (tiling.turns && tiling.grid.orientation == Orientation::hexagonal) {
    const double diagonal = std::hypot(size.x, size.y);
    reach = reach.grown({std::ceil((diagonal - size.x) / 2), std::ceil((diagonal - size.y) / 2)});
  } else if (tiling.turns) {
    reach = hull(reach, {{0, -size.x}, {size.y, 0}});
  }
  return reach.moved(picture.offset);
}

}  // namespace

glm::dvec2 Sprite::point_at(glm::dvec2 share) const {
  const glm::dvec2 arm = share * size - pivot;
  if (rotation_degrees == 0) return position + arm;
  const double angle_rad = rotation_degrees * std::numbers::pi / 180;
  const glm::dvec2 right(std::cos(angle_rad), std::sin(angle_rad));
  return position + right * arm.x + glm::dvec2(-right.y, right.x) * arm.y;
}

Footprint footprint_of(const Tiling& tiling, const Art& art) {
  const glm::ivec2 cell_px = tiling.grid.cell_px;
  const Box cell{{0, -cell_px.y}, {cell_px.x, 0}};
  Footprint footprint{.fills_cell = tiling.grid.orientation == Orientation::orthogonal};
  const auto include = [&](const Picture& picture) {
    const Box reach = reach_of(picture, tiling);
    footprint.reach = hull(footprint.reach, reach);
    footprint.fills_cell &= reach == cell && picture.size == cell_px;
    for (const AnimationFrame& frame : picture.frames) {
      footprint.animated = true;
      footprint.fills_cell &= art.pictures[frame.picture].size == cell_px;
    }
  };
  if (tiling.palette.empty()) std::for_each(art.pictures.begin() + 1, art.pictures.end(), include);
  for (const PictureId id : tiling.palette) {
    if (id != 0 && id < art.pictures.size()) include(art.pictures[id]);
  }
  if (footprint.reach.empty()) footprint.reach = cell;
  return footprint;
}

}  // namespace zoetrope::tiles
