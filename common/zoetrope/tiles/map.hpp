// Maps and worlds as a game needs them: a scene with its objects, shapes and properties. No GL.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/image.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

struct Property;

/// The typed values that an editor attaches to maps, layers, tiles and objects. LDtk calls them fields.
struct Properties {
  std::vector<Property> all;

  /// Null if there is none.
  const Property* find(std::string_view name) const;

  /// Each gives `otherwise` if there is none of that name and of a type that fits.
  bool flag(std::string_view name, bool otherwise = false) const;
  double number(std::string_view name, double otherwise = 0) const;
  std::string text(std::string_view name, std::string_view otherwise = {}) const;

  /// Adds it, or replaces the one of its name. A group's members are replaced one by one.
  void set(Property property);
};

struct Property {
  enum class Type {
    text,     ///< Also an enum's value.
    file,     ///< `text` is its path, as resolved from the file that names it.
    integer,  ///< `number` holds this and the next two.
    number,
    boolean,
    color,
    point,   ///< A cell.
    object,  ///< `text` is its Object::id.
    group,   ///< A Tiled class, or an LDtk tile's rectangle.
    list,    ///< Its members have no names.
  };

  std::string name;
  Type type = Type::text;
  std::string text;  ///< The value as the file has it. Of a group, the name of its Tiled class.
  double number = 0;
  io::Rgba color;
  glm::dvec2 point{};
  Properties members;
};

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
  Properties properties;  ///< Its own, over its template's, its tile's and its class's.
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

class AreaTree;

struct LayerInfo {
  enum class Kind { tiles, objects, image };

  Kind kind = Kind::tiles;
  std::string class_name;
  Properties properties;  ///< Its own, over its groups'.
  std::vector<Object> objects;
  std::shared_ptr<const AreaTree> object_index;  ///< See index_objects().
  io::Raster<int> values;                        ///< An LDtk IntGrid's, for each cell; 0 is empty.
  Box reach;                                     ///< Footprint::reach, which set_tile keeps.
  bool is_edited = false;                        ///< By set_tile.
  /// It and the layer before it are one layer in the editor. LDtk piles tiles up in a cell, and a Layer has
  /// one.
  bool continues = false;
};

struct Map {
  /// Groups are flattened: each layer has their names before its own and their settings in its own.
  Scene scene;
  Box bounds_px;        ///< What Tiled's own export to an image shows.
  io::Rgba background;  ///< Clear if the map sets none.
  /// A visible tile or object near the middle of the bounds, for a camera to start on.
  glm::dvec2 content_px{0, 0};

  std::string class_name{};
  Properties properties{};
  std::vector<LayerInfo> layers{};  ///< One for each of the scene's.
  std::vector<TilesetInfo> tilesets{};
  std::map<PictureId, TileInfo> tiles{};  ///< Those that have a class, properties or shapes.
};

struct WorldMap {
  std::string name;         ///< The file's, without its extension; or the level's.
  std::string world;        ///< In an LDtk project that has several, the one that it is in.
  Point position_px{0, 0};  ///< Of the map's own origin.
  Box bounds_px;            ///< In the world, as far as is known before it is loaded.

  /// The world's files must outlive the task.
  std::function<std::unique_ptr<io::TaskOf<Map>>()> start_loading;
};

/// Many maps on one plane: a Tiled world, or the levels of an LDtk project.
struct World {
  std::vector<WorldMap> maps;  ///< Back to front. Never empty.
  io::Rgba background;         ///< Clear if it sets none.

  /// Round all its maps.
  Box bounds_px() const;

  /// The map with this name, or the name "world/map"; or else those of the LDtk world with this name. Throws
  /// io::Error if there are none.
  World only(std::string_view name) const;
};

// The rest reads editors' files, and needs Zoetrope::tiles. All throw io::Error. Warnings that are given no
// place go to standard error.

struct LoadOptions {
  /// One map of a world, or one level of an LDtk project. Empty for the first.
  std::string level;
  io::Warnings* warnings = nullptr;
};

// One map from any editor's file.

/// The files must outlive the task.
std::unique_ptr<io::TaskOf<Map>> start_loading(const io::FileSource& files, const std::string& path,
                                               const LoadOptions& options = {});

inline Map load(const io::FileSource& files, const std::string& path, const LoadOptions& options = {}) {
  return start_loading(files, path, options)->result(options.warnings);
}

inline Map load(const std::string& path, const LoadOptions& options = {}) {
  return load(io::DiskFiles(), path, options);
}

/// Reads the list of a .world's maps, or of an LDtk project's levels. `files` must outlive the world.
World load_world(const io::FileSource& files, const std::string& path, io::Warnings* warnings = nullptr);

class WorldCache;

/// Reads Tiled's .tmx or .tmj, in short steps. `files` must outlive it.
class MapLoader final : public io::TaskOf<Map> {
 public:
  MapLoader(const io::FileSource& files, std::string path, std::shared_ptr<WorldCache> cache = nullptr);
  ~MapLoader() override;

  bool step() override;
  float progress() const override;

  /// In place of result(): the map's bounds, or a little more, with no more reading than they need.
  Box bounds_px();

 private:
  Map take() override;

  struct State;
  std::shared_ptr<WorldCache> cache_;  ///< What a world's maps share.
  std::unique_ptr<State> state_;
};

/// The same, at once.
Map load_map(const io::FileSource& files, const std::string& path, io::Warnings* warnings = nullptr);

}  // namespace zoetrope::tiles
