// Small maps held in memory.
#pragma once

#include <ostream>
#include <string>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::test {

/// Holds tiles.png, whose 8x8 tiles are four across and two down.
inline io::MemoryFiles map_files() {
  io::MemoryFiles files;
  files.add("tiles.png", io::encode_png(io::Image(32, 16, {255, 0, 255, 255})));
  return files;
}

inline tiles::Map load_text(const std::string& text, io::MemoryFiles files = map_files(),
                            io::Warnings* warnings = nullptr) {
  files.add("level.tmx", io::to_bytes(text));
  return tiles::load_map(files, "level.tmx", warnings);
}

inline const std::string sheet_tileset =
    R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>)";

/// A map of 2x2 cells of 8x8.
inline std::string tmx(const std::string& body, const std::string& attributes = "") {
  return R"(<map width="2" height="2" tilewidth="8" tileheight="8" )" + attributes + ">" + body + "</map>";
}

inline std::string tmx_with_data(const std::string& attributes, const std::string& data) {
  return tmx(sheet_tileset + R"(<layer name="Ground" width="2" height="2"><data )" + attributes + ">" + data +
             "</data></layer>");
}

inline std::vector<std::uint32_t> cells_of(const tiles::Layer& layer,
                                           const tiles::Box& box = {{0, 0}, {2, 2}}) {
  std::vector<std::uint32_t> cells;
  io::for_each_point(box,
                     [&](tiles::Point cell) { cells.push_back(layer.tiling.provider->tile_at(cell).bits); });
  return cells;
}

}  // namespace zoetrope::test
