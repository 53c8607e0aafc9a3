#include "zoetrope/tiles/standing.hpp"

#include <algorithm>

namespace zoetrope::tiles {

Sprite as_sprite(const Grid& grid, const Picture& picture, Point place, Tile tile) {
  const bool is_hexagonal = grid.orientation == Orientation::hexagonal;
  glm::dvec2 size = picture.drawn_size;
  if (tile.has(Tile::flip_diagonal) && !is_hexagonal) std::swap(size.x, size.y);
  Sprite sprite{
      .tile = tile,
      .position = glm::dvec2(grid.anchor(place) + Point(picture.offset)) + size * glm::dvec2(0.5, -0.5),
      .size = size,
      .pivot = size / 2.0};
  if (!is_hexagonal) return sprite;
  sprite.rotation_degrees = (tile.has(Tile::flip_diagonal) ? 60 : 0) + (tile.has(Tile::turn_120) ? 120 : 0);
  sprite.tile.bits &= ~Tile::flip_diagonal;
  return sprite;
}

glm::dvec2 point_of_picture(const Sprite& sprite, glm::dvec2 share) {
  if (sprite.tile.has(Tile::flip_diagonal)) std::swap(share.x, share.y);
  if (sprite.tile.has(Tile::flip_x)) share.x = 1 - share.x;
  if (sprite.tile.has(Tile::flip_y)) share.y = 1 - share.y;
  return sprite.point_at(share);
}

double feet_of(const Sprite& sprite, const Picture& picture) {
  if (picture.feet) return point_of_picture(sprite, *picture.feet).y;
  return std::max({sprite.point_at({0, 0}).y, sprite.point_at({1, 0}).y, sprite.point_at({0, 1}).y,
                   sprite.point_at({1, 1}).y});
}

double feet_of(const Sprite& sprite, const Picture& picture, const Grid& grid, Point place) {
  if (picture.feet) return feet_of(sprite, picture);
  const bool is_rectangular =
      grid.orientation == Orientation::orthogonal || grid.orientation == Orientation::oblique;
  return static_cast<double>(grid.anchor(place).y) - (is_rectangular ? 0 : grid.cell_px.y / 2.0);
}

}  // namespace zoetrope::tiles
