// Tiles and tile objects as things that stand on a layer. Points are in the layer's pixels, before its
// offset.
#pragma once

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

/// A tile in its place, as a sprite that covers the same pixels.
Sprite as_sprite(const Grid& grid, const Picture& picture, Point place, Tile tile);

/// Where the point at this share of the way across and down the sprite's picture is, after its flips.
glm::dvec2 point_of_picture(const Sprite& sprite, glm::dvec2 share);

/// The y by which a tile object is sorted: Picture::feet, or else its lowest point.
double feet_of(const Sprite& sprite, const Picture& picture);

/// The same for what as_sprite() gave: Picture::feet, or else the bottom of a rectangular cell and the middle
/// of any other.
double feet_of(const Sprite& sprite, const Picture& picture, const Grid& grid, Point place);

}  // namespace zoetrope::tiles
