// A map of the game's own, with one picture as its tile.
#include "zoetrope/tiles/tile_map.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  tiles::Map map;
  const io::Image image = io::decode_image(io::DiskFiles().read(path), path);
  map.scene.art.sheets.push_back({path, image});
  const tiles::Tile tile{map.scene.art.add(0, {0, 0}, {image.width, image.height})};
  map.scene.layers.push_back({.tiling = {.provider = tiles::make_provider([=](tiles::Point) { return tile; }),
                                         .grid = {.cell_px = {image.width, image.height}}}});
  tiles::TileMap(device, std::move(map)).draw({.size_px = {side, side}});
}
