// An editor's map.
#include "zoetrope/tiles/tile_map.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  tiles::TileMap(device, tiles::load(path)).draw({.centre = {16, 16}, .size_px = {side, side}, .zoom = 2});
}
