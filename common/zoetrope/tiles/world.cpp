#include <fmt/format.h>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

Box World::bounds_px() const {
  Box bounds;
  for (const WorldMap& map : maps) bounds = hull(bounds, map.bounds_px);
  return bounds;
}

World World::only(std::string_view name) const {
  World part{.background = background};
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

}  // namespace zoetrope::tiles
