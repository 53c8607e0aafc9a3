// What a game asks of a map. Points are in the map's pixels: camera_of() converts from the screen's.
#pragma once

#include <optional>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

/// By its name, with or without its groups' before it. Throws io::Error if there is none.
std::size_t layer_named(const Map& map, std::string_view name);

/// The first with this name or, failing that, of this class or with this id. Null if there is none.
const Object* find_object(const Map& map, std::string_view name);

/// On any grid, with the layer's offset.
Point cell_at(const Layer& layer, glm::dvec2 point_px);
glm::dvec2 centre_of(const Layer& layer, Point cell);

/// Picture 0 where there is none.
Tile tile_in(const Layer& layer, Point cell);
inline Tile tile_at(const Layer& layer, glm::dvec2 point_px) {
  return tile_in(layer, cell_at(layer, point_px));
}

/// Null for a tile with no class, properties or shapes.
const TileInfo* info_of(const Map& map, Tile tile);

/// A tile as the editor names it.
struct TileName {
  std::string_view tileset;
  int id = 0;
};

std::optional<TileName> name_of(const Map& map, Tile tile);

/// Throws io::Error if there is none.
Tile tile_named(const Map& map, const TileName& name);

/// Changes a layer of tiles, which grows if the cell is beyond it. Tell the renderer with refresh(layer,
/// cell). Throws std::invalid_argument for another kind of layer, or a picture that the art lacks.
void set_tile(Map& map, std::size_t layer, Point cell, Tile tile);

/// A shape where it lies in the map: an object's own, a collision shape of a tile or a tile object, or the
/// square of an IntGrid cell.
struct PlacedShape {
  Shape shape;
  std::size_t layer = 0;
  const Object* object = nullptr;  ///< Of the layer; null for a cell.
  const Object* collision =
      nullptr;  ///< Of the tile; null for an object's own shape and for an IntGrid cell.
  Point cell{0, 0};
  Tile tile;
  int value = 0;  ///< Of an IntGrid cell.
};

/// What stands for a tile object whose tile has collision shapes. One without any always gives its picture's
/// box.
enum class TileObjects { collision, collision_and_picture };

/// Those whose bounds touch the area, back to front, in one layer or in all, whether visible or not.
std::vector<PlacedShape> shapes_in(const Map& map, const Area& area, std::optional<std::size_t> layer = {},
                                   TileObjects tile_objects = TileObjects::collision);

/// Notes where a layer's objects are, for shapes_in(). Loading does this. Call it again after you move an
/// object or its sprite; or, for a layer whose objects move all the time, reset its `object_index`, and each
/// is looked at.
void index_objects(Map& map, std::size_t layer);

}  // namespace zoetrope::tiles
