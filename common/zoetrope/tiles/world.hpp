// Many maps on one plane: a Tiled world, or the levels of an LDtk project. It lists them, and loads any.
#pragma once

#include <functional>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

/// Loads one of a world's maps, in short steps.
class MapTask : public io::Task {
 public:
  /// Once, after the last step.
  virtual Map take() = 0;
};

struct WorldMap {
  std::string name;         ///< The file's, without its extension; or the level's.
  std::string world;        ///< In an LDtk project that has several, the one that it is in.
  Point position_px{0, 0};  ///< Of the map's own origin.
  Box bounds_px;            ///< In the world, as far as is known before it is loaded.

  /// The world's files must outlive the task.
  std::function<std::unique_ptr<MapTask>()> start_loading;

  /// All at once. Throws io::Error, as a step of the task may.
  Map load() const;
};

struct World {
  std::vector<WorldMap> maps;  ///< Back to front. Never empty.
  io::Rgba background;         ///< Clear if it sets none.
  io::Warnings warnings;

  /// Round all its maps.
  Box bounds_px() const;

  /// The map with this name, or the name "world/map"; or else those of the LDtk world with this name. Throws
  /// io::Error if there are none.
  World only(std::string_view name) const;
};

/// Whether its name ends in .world or .ldtk.
bool is_world_file(const std::string& path);

/// Reads the list of maps. `files` must outlive the world. Throws io::Error.
World load_world(const io::FileSource& files, const std::string& path);

}  // namespace zoetrope::tiles
