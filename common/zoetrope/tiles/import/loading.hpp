// What the readers of Tiled and LDtk share.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

namespace tiled {
class Project;
}

/// What a world's maps share: the images that they last used, so that a tileset is decoded once and not for
/// each map.
class WorldCache {
 public:
  std::map<std::string, std::shared_ptr<tiled::Project>> projects;  ///< By the folder of the map.

  /// Null if it is not held.
  const io::Image* find(const std::string& path);
  void keep(const Sheet& sheet);

 private:
  std::list<Sheet> sheets_;  ///< The latest first.
};

/// `cache` may be null. `pixels` counts those of all the map's images, against the limit. Throws io::Error.
Sheet load_sheet(const std::string& path, const std::function<io::Bytes()>& read_file, WorldCache* cache,
                 std::uint64_t& pixels, const std::string& map_path);

/// From RRGGBB or AARRGGBB, with or without a #.
std::optional<io::Rgba> parse_colour(std::string_view text);

/// The rectangle that it covers.
Shape box_of(const Sprite& sprite);

/// Sets what follows from the rest: the map's `content_px`, its pictures' `feet`, and each layer's `reach`
/// and `object_index`.
void finish_loading(Map& map);

}  // namespace zoetrope::tiles
