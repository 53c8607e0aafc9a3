// What the readers of Tiled and LDtk share.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

/// The images that a world's maps last used, so that a tileset is decoded once and not for each map.
class ImageCache {
 public:
  /// Null if it is not held.
  const io::Image* find(const std::string& path);
  void keep(const Sheet& sheet);

 private:
  std::list<Sheet> sheets_;  ///< The latest first.
};

/// `cache` may be null. `pixels` counts those of all the map's images, against the limit. Throws io::Error.
Sheet load_sheet(const std::string& path, const std::function<io::Bytes()>& read_file, ImageCache* cache,
                 std::uint64_t& pixels, const std::string& map_path);

/// From RRGGBB or AARRGGBB, with or without a #.
std::optional<io::Rgba> parse_colour(std::string_view text);

/// The rectangle that it covers.
Shape box_of(const Sprite& sprite);

/// Sets what follows from the rest: the map's `content_px`, and each layer's `reach`.
void finish_loading(Map& map);

}  // namespace zoetrope::tiles
