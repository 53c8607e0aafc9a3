#include "zoetrope/tiles/world.hpp"

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/tiles/ldtk/project.hpp"
#include "zoetrope/tiles/tiled/world_file.hpp"

namespace zoetrope::tiles {

Map WorldMap::load() const {
  const std::unique_ptr<MapTask> task = start_loading();
  task->finish();
  return task->take();
}

Box World::bounds_px() const {
  Box bounds;
  for (const WorldMap& map : maps) bounds = hull(bounds, map.bounds_px);
  return bounds;
}

World World::only(std::string_view name) const {
  World part{.background = background, .warnings = warnings};
  for (const WorldMap& map : maps) {
    if (part.maps.empty() && (map.name == name || map.world + "/" + map.name == name))
      part.maps.push_back(map);
  }
  if (part.maps.empty())
    std::copy_if(maps.begin(), maps.end(), std::back_inserter(part.maps),
                 [&](const WorldMap& map) { return map.world == name; });
  if (!part.maps.empty()) return part;
  constexpr std::size_t most_listed = 12;
  std::string names;
  for (std::size_t i = 0; i < std::min(maps.size(), most_listed); ++i)
    names += (i > 0 ? ", " : "") + maps[i].name;
  throw io::Error(name, fmt::format("is not among the levels, which are {}{}", names,
                                    maps.size() > most_listed ? " and more" : ""));
}

bool is_world_file(const std::string& path) {
  return io::extension(path) == ".world" || io::extension(path) == ".ldtk";
}

World load_world(const io::FileSource& files, const std::string& path) {
  return io::extension(path) == ".ldtk" ? ldtk::read_project(files, path) : tiled::read_world(files, path);
}

}  // namespace zoetrope::tiles
