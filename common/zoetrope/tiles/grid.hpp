// Where cells lie on the plane, in each of Tiled's orientations, and in which order they are drawn.
//
// A *cell* is a map's own coordinate. A *place* is the same cell counted in columns and rows that run along
// the screen, so that a box of places covers a view without waste. They differ only on an isometric grid.
#pragma once

#include "zoetrope/tiles/box.hpp"

namespace zoetrope::tiles {

enum class Orientation { orthogonal, isometric, staggered, hexagonal, oblique };

struct Grid {
  Orientation orientation = Orientation::orthogonal;
  glm::ivec2 cell_px{32, 32};  ///< At least 1; on a staggered or hexagonal grid, at least 2.

  // Orthogonal and oblique grids
  bool right_to_left = false;
  bool bottom_to_top = false;
  glm::ivec2 skew_px{0, 0};  ///< Oblique: how far each row moves in x, and each column in y.

  // Staggered and hexagonal grids
  bool stagger_columns = false;  ///< Every other column moves down; otherwise every other row moves right.
  bool stagger_even = false;     ///< The even ones move; otherwise the odd ones.
  int hex_side_px = 0;

  bool is_staggered() const {
    return orientation == Orientation::staggered || orientation == Orientation::hexagonal;
  }
  bool is_moved(std::int64_t index) const { return (index % 2 == 0) == stagger_even; }

  /// The distance from one place to the next.
  glm::dvec2 pitch_px() const;

  Point cell_of(Point place) const;
  Point place_of(Point cell) const { return places_of({cell, cell + Point{1, 1}}).min; }

  /// The middle of a cell, and the cell whose rectangle, diamond or hexagon holds a point, in the layer's
  /// pixels.
  glm::dvec2 centre_of(Point cell) const;
  Point cell_at(glm::dvec2 point_px) const;

  /// The smallest box of places that holds these cells.
  Box places_of(const Box& cells) const;

  /// The bottom left corner of a place, in pixels, where its tile stands.
  Point anchor(Point place) const;
  /// Holds every place whose anchor is in `pixels`.
  Box places_anchored_in(const Box& pixels) const;
  /// The most columns and rows that places_anchored_in gives for a box of this size, wherever it lies.
  Point most_places(Point size_px) const;

  /// Visits the places back to front.
  template <class Visit>
  void in_drawing_order(const Box& places, Visit visit) const {
    const bool ordered = orientation == Orientation::orthogonal || orientation == Orientation::oblique;
    const bool interleaved = is_staggered() && stagger_columns;
    const Point size = places.size();
    for (std::int64_t row = 0; row < size.y; ++row) {
      const std::int64_t y = ordered && bottom_to_top ? places.max.y - 1 - row : places.min.y + row;
      for (int pass = 0; pass < (interleaved ? 2 : 1); ++pass) {
        for (std::int64_t column = 0; column < size.x; ++column) {
          const std::int64_t x = ordered && right_to_left ? places.max.x - 1 - column : places.min.x + column;
          if (!interleaved || is_moved(x) == (pass == 1)) visit(Point{x, y});
        }
      }
    }
  }
};

}  // namespace zoetrope::tiles
