#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {
namespace {

/// Every grid but the oblique: anchor = (place * pitch + first + (moved ? stagger : 0)) / 2, rounded down.
/// The unit is half a pixel, since isometric rows are half a cell apart.
struct Lattice {
  Point pitch;
  Point first;
  Point stagger{0, 0};
};

Lattice lattice_of(const Grid& grid) {
  const Point cell = grid.cell_px;
  if (grid.orientation == Orientation::isometric) {
    // An odd side is rounded as in Tiled's export of blocks, whose tiles are taller than their cells are
    // wide.
    return {.pitch = {2 * cell.x, cell.y},
            .first = {-cell.x + cell.x % 2, 2 * cell.y + 2 * (cell.y % 2)},
            .stagger = {cell.x + cell.x % 2, 0}};
  }
  if (!grid.is_staggered()) return {.pitch = cell + cell, .first = {0, 2 * cell.y}};

  // As Tiled does from 1.10.1, each slanted part of a cell is rounded down to whole pixels.
  Point even{cell.x / 2 * 2, cell.y / 2 * 2};
  const std::int64_t side = grid.orientation == Orientation::hexagonal ? grid.hex_side_px : 0;
  const int along = grid.stagger_columns ? 0 : 1;
  const int across = 1 - along;
  const std::int64_t slant = (cell[along] - side) / 2;
  even[along] = 2 * slant + side;
  Lattice lattice{.pitch = even + even, .first = {0, 2 * even.y}};
  lattice.pitch[along] = 2 * (slant + side);
  lattice.stagger[across] = even[across];
  return lattice;
}

/// How many places of an oblique grid a step of `pixels` crosses.
glm::dvec2 unskewed(const Grid& grid, glm::dvec2 pixels) {
  const glm::dvec2 cell = grid.cell_px;
  const glm::dvec2 skew = grid.skew_px;
  return glm::dvec2(cell.y * pixels.x - skew.x * pixels.y, cell.x * pixels.y - skew.y * pixels.x) /
         (cell.x * cell.y - skew.x * skew.y);
}

glm::dvec2 unskewed_extent(const Grid& grid, Point size_px) {
  return glm::abs(unskewed(grid, {size_px.x, 0})) + glm::abs(unskewed(grid, {0, size_px.y}));
}

}  // namespace

glm::dvec2 Grid::pitch_px() const { return glm::dvec2(lattice_of(*this).pitch) / 2.0; }

Point Grid::cell_of(Point place) const {
  if (orientation != Orientation::isometric) return place;
  return {ceil_div(place.y, 2) + place.x, floor_div(place.y, 2) - place.x};
}

Box Grid::places_of(const Box& cells) const {
  if (orientation != Orientation::isometric || cells.empty()) return cells;
  const Point last = cells.max - Point{1, 1};
  return {{floor_div(cells.min.x - last.y, 2), cells.min.x + cells.min.y},
          {floor_div(last.x - cells.min.y, 2) + 1, last.x + last.y + 1}};
}

Point Grid::anchor(Point place) const {
  if (orientation == Orientation::orthogonal) return {place.x * cell_px.x, (place.y + 1) * cell_px.y};
  if (orientation == Orientation::oblique) {
    return {place.x * cell_px.x + (place.y + 1) * skew_px.x, (place.y + 1) * cell_px.y + place.x * skew_px.y};
  }
  const Lattice lattice = lattice_of(*this);
  const bool moved = is_staggered() ? is_moved(stagger_columns ? place.x : place.y) : place.y % 2 != 0;
  const Point halves = place * lattice.pitch + lattice.first + (moved ? lattice.stagger : Point{0, 0});
  return {floor_div(halves.x, 2), floor_div(halves.y, 2)};
}

glm::dvec2 Grid::centre_of(Point cell) const {
  const glm::dvec2 size = cell_px;
  if (orientation != Orientation::oblique)
    return glm::dvec2(anchor(place_of(cell))) + size * glm::dvec2(0.5, -0.5);
  const glm::dvec2 middle = glm::dvec2(cell) + 0.5;
  return middle * size + glm::dvec2(middle.y, middle.x) * glm::dvec2(skew_px);
}

Point Grid::cell_at(glm::dvec2 point_px) const {
  if (orientation == Orientation::orthogonal) return glm::floor(point_px / glm::dvec2(cell_px));
  if (orientation == Orientation::oblique) return glm::floor(unskewed(*this, point_px));

  // A diamond is a hexagon whose side has no length. Scaled about its middle, the right one reaches the point
  // first.
  const int along = is_staggered() && stagger_columns ? 0 : 1;
  const glm::dvec2 half = glm::dvec2(cell_px) / 2.0;
  const double slant = 1 - (orientation == Orientation::hexagonal ? hex_side_px / 2.0 / half[along] : 0);
  const Point near = glm::floor(point_px / pitch_px());
  Point best{0, 0};
  double least = std::numeric_limits<double>::max();
  io::for_each_point(Box{near, near + Point{1, 1}}.grown({2, 2}), [&](Point place) {
    const glm::dvec2 away = glm::abs(point_px - centre_of(cell_of(place))) / half;
    const double scale = std::max(away[1 - along], away[along] + away[1 - along] * slant);
    if (scale >= least) return;
    least = scale;
    best = cell_of(place);
  });
  return best;
}

Box Grid::places_anchored_in(const Box& pixels) const {
  Box places;
  if (orientation == Orientation::oblique) {
    const glm::dvec2 centre = unskewed(*this, glm::dvec2(pixels.min + pixels.max) / 2.0) - glm::dvec2(0, 1);
    places.min = glm::floor(centre - unskewed_extent(*this, pixels.size()) / 2.0);
    places.max = places.min + most_places(pixels.size());
    return places;
  }
  const Lattice lattice = lattice_of(*this);
  for (const int axis : {0, 1}) {
    const std::int64_t first = lattice.first[axis];
    places.min[axis] = ceil_div(2 * pixels.min[axis] - first - lattice.stagger[axis], lattice.pitch[axis]);
    places.max[axis] = ceil_div(2 * pixels.max[axis] - first, lattice.pitch[axis]);
  }
  return places;
}

Point Grid::most_places(Point size_px) const {
  if (orientation == Orientation::oblique) return glm::ceil(unskewed_extent(*this, size_px)) + 2.0;
  const Lattice lattice = lattice_of(*this);
  const Point halves = size_px + size_px + lattice.stagger;
  return {ceil_div(halves.x, lattice.pitch.x), ceil_div(halves.y, lattice.pitch.y)};
}

}  // namespace zoetrope::tiles
