// What there is to draw: layers of tiles and sprites on a plane. Plain data, with no GL in it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include "zoetrope/tiles/art.hpp"
#include "zoetrope/tiles/grid.hpp"

namespace zoetrope::tiles {

/// A picture that rides a layer, free of its grid. Lengths are in the layer's pixels.
struct Sprite {
  Tile tile;  ///< Flips mirror the picture inside the sprite's box.
  glm::dvec2 position{0, 0};
  glm::dvec2 size{0, 0};
  glm::dvec2 pivot{0, 0};       ///< The point that lies at `position`, from the box's top left corner.
  double rotation_degrees = 0;  ///< Clockwise about the pivot.
  float opacity = 1;

  /// The point of the layer at this share of the way across and down its box.
  glm::dvec2 point_at(glm::dvec2 share) const;
};

/// A layer's tiles. A renderer reads this when it is made.
struct Tiling {
  std::shared_ptr<Provider> provider;  ///< Null for a layer of sprites alone.
  Grid grid;
  /// The cells that may hold a tile. A band: {{-endless, 8}, {endless, 12}}.
  Box bounds{{-endless, -endless}, {endless, endless}};
  /// The pictures that the provider gives; if empty, any. They set how far a tile can reach out of its cell.
  std::vector<PictureId> palette;
  bool turns = false;  ///< Whether it may set Tile::flip_diagonal or Tile::turn_120.
};

/// All but `tiling` may change from frame to frame.
struct Layer {
  std::string name;
  bool visible = true;
  glm::dvec2 speed{1, 1};  ///< Tiled's parallax factor: 0 is fixed to the view, 1 moves with the world.
  glm::dvec2 offset_px{0, 0};
  glm::vec4 tint{1, 1, 1, 1};  ///< Straight alpha, which is the layer's opacity.
  Tiling tiling;
  std::vector<Sprite> sprites;        ///< Drawn in order, over the tiles.
  glm::dvec2 sprite_period_px{0, 0};  ///< Along an axis where this is 1 or more, the sprites repeat.

  /// With parallax on, as LDtk has it: the layer is scaled about its top left corner, and then moved.
  double parallax_scale = 1;
  glm::dvec2 parallax_shift_px{0, 0};
};

struct Scene {
  Art art;
  std::vector<Layer> layers;         ///< Back to front.
  glm::dvec2 parallax_origin{0, 0};  ///< With the view centred here, no layer is shifted.
};

/// The room that a layer's tiles take.
struct Footprint {
  Box reach;                ///< The pixels that a tile may cover, from its anchor.
  bool fills_cell = false;  ///< The grid is orthogonal and every tile is exactly its cell.
  bool animated = false;

  bool operator==(const Footprint&) const = default;
};

Footprint footprint_of(const Tiling& tiling, const Art& art);

}  // namespace zoetrope::tiles
