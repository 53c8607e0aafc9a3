// What a map holds besides its picture: objects, shapes, and what is known of each layer and tile.
#pragma once

#include "zoetrope/tiles/properties.hpp"
#include "zoetrope/tiles/provider.hpp"

namespace zoetrope::tiles {

/// In the map's pixels.
using Area = io::Box<2, double>;

struct Shape {
  enum class Kind { rectangle, ellipse, capsule, point, polygon, polyline };

  Kind kind = Kind::rectangle;

  /// With rotation, flips and the grid's projection applied. The first three kinds have the corners of their
  /// box, going round from the top left one.
  std::vector<glm::dvec2> points;

  Area bounds() const;

  /// Its points, with an ellipse or a capsule as a polygon of 32.
  std::vector<glm::dvec2> outline() const;

  /// Whether the point is inside it, or within `slack_px` of its outline.
  bool contains(glm::dvec2 point, double slack_px = 0) const;
};

/// A Tiled object with its template applied, an LDtk entity, or one of a tile's collision shapes.
struct Object {
  std::string id;  ///< Tiled's number, or LDtk's iid.
  std::string name;
  std::string class_name;
  bool visible = true;
  glm::dvec2 position{};  ///< Its anchor or pivot, in the map's pixels.
  double rotation_degrees = 0;
  Shape shape;
  Properties properties;  ///< Its own, over its template's, over its tile's.
  std::string text;       ///< Of a text object.
  Tile tile;              ///< Of a tile object...
  int sprite = -1;        ///< ...and its index in the layer's sprites, if it is visible.
};

struct TileInfo {
  std::string class_name;
  Properties properties;
  std::vector<Object> shapes;  ///< For collisions, from the picture's top left corner.
};

/// A run of pictures that are the tiles of one tileset.
struct TilesetInfo {
  std::string name;
  PictureId first = 0;
  std::vector<int> ids;  ///< The editor's id of each, from `first` on.
};

struct LayerInfo {
  enum class Kind { tiles, objects, image };

  Kind kind = Kind::tiles;
  std::string class_name;
  Properties properties;  ///< Its own, over its groups'.
  std::vector<Object> objects;
  io::Raster<int> values;  ///< An LDtk IntGrid's, for each cell; 0 is empty.
  Box reach;               ///< Footprint::reach, which set_tile keeps.
};

}  // namespace zoetrope::tiles
