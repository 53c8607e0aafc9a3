// Recycled tiles in parallax layers
//
// An endless world cannot be stored, but only a screenful of it shows. So each layer
// keeps just enough columns of tiles to cover the view, and reuses the column that leaves
// for the one that enters. Far layers scroll more slowly, which gives the sense of depth.
//
// Diagram: `docs/images/parallax-idea.svg`
#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "zoetrope/app/lesson.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

// 1. A tileset
// Eight tiles of 8x8 pixels, and an empty one after them. A digit is a shade from dark
// to light, which each layer maps to its own colours, and a dot is clear.
enum Tile : std::uint8_t { solid, flat, rise, fall, pine_top, pine, trunk, tuft, empty };

constexpr std::array<std::string_view, 16> art = {
    "11111111 99999999 .......9 4.......",  //
    "11111111 56556565 ......96 24......",  //
    "11111111 13131311 .....963 124.....",  //
    "11111111 11111111 ....9631 1124....",  //
    "11111111 11111211 ...96311 11124...",  //
    "11111111 11111111 ..963111 111124..",  //
    "11111111 12111111 .9631111 1111124.",  //
    "11111111 11111111 96311111 11111124",  //
    "........ ..5100.. ..5100.. ........",  //
    "...6.... .510000. .510000. ........",  //
    "...5.... ..4100.. 51100000 ........",  //
    "...50... .510000. .410000. ........",  //
    "..510... 5110000. 51100000 ...9....",  //
    "...400.. ..4100.. 11000000 .7.5..8.",  //
    "..5100.. .510000. ...10... .4.4.5..",  //
    ".51000.. 51100000 ...10... ..3434..",
};

/// The tiles in one row. Red is the shade, and green the opacity.
gl::Texture make_tileset(gl::Device& device) {
  io::Raster<glm::u8vec2> texels(8 * (empty + 1), 8, {0, 0});
  for (int x = 0; x < 8 * empty; ++x) {
    for (int y = 0; y < 8; ++y) {
      const int tile = x / 8;
      const char shade = art[tile / 4 * 8 + y][tile % 4 * 9 + x % 8];
      if (shade != '.') texels.at(x, y) = {(shade - '0') * 255 / 9, 255};
    }
  }
  return {device,
          {.width = texels.width,
           .height = texels.height,
           .format = gl::Format::rg8,
           .contents = io::bytes_of(texels.pixels)}};
}

// 2. The layers
// They go from back to front. A layer's speed is its share of the camera's: 0 would
// stand still like the sky, and 1 moves with the player. Far layers have smaller tiles.
struct Style {
  double speed;
  int rows;      // That fit the view's height
  double level;  // The ground's mean height, in tiles
  double hills;  // How far it rises and falls
  float forest;  // The share of flat columns that have a tree
  glm::vec3 dark, light;
};
const std::array<Style, 5> styles = {{
    {0.05, 48, 25, 7, 0, {0.75, 0.42, 0.5}, {1, 0.8, 0.68}},
    {0.12, 40, 16, 4, 0.2, {0.55, 0.3, 0.48}, {0.95, 0.6, 0.55}},
    {0.25, 30, 8, 2, 0.6, {0.35, 0.2, 0.42}, {0.8, 0.45, 0.5}},
    {0.5, 20, 3.6, 1, 0.5, {0.19, 0.12, 0.31}, {0.7, 0.35, 0.42}},
    {1, 12, 1.4, 0.7, 0.14, {0.06, 0.05, 0.16}, {0.6, 0.28, 0.35}},
}};

// 3. The world is a function
// This says which tiles belong in any column, and always gives the same answer, so
// nothing has to be kept. A game would look the column up in its map here.
int ground_at(const Style& style, std::int64_t column) {
  const double x = static_cast<double>(column) / style.hills + style.rows;
  const double wave = 0.6 * std::sin(0.5 * x) + 0.4 * std::sin(1.7 * x + 1);
  return static_cast<int>(std::lround(style.level + style.hills * wave));
}

void fill_column(const Style& style, std::int64_t column, std::span<Tile> tiles) {
  const int left = ground_at(style, column);
  const int right = ground_at(style, column + 1);
  int row = std::min(left, right);
  std::fill(tiles.begin(), tiles.end(), empty);
  std::fill_n(tiles.begin(), row, solid);

  io::Random random(style.rows, column);
  if (left != right) {
    tiles[row] = left < right ? rise : fall;
    return;
  }
  tiles[row - 1] = flat;
  if (random.uniform() < style.forest) {
    tiles[row++] = trunk;
    for (int more = random.integer(0, 2); more > 0; --more) tiles[row++] = pine;
    tiles[row] = pine_top;
  } else if (random.uniform() < style.speed) {  // Nearer layers get more.
    tiles[row] = tuft;
  }
}

// 4. A ring buffer of columns
// Each layer has a pool: a GPU buffer with one byte for each tile. Column x always lives
// in slot x modulo the number of slots, so nothing ever moves. When the view crosses a
// tile's edge, the new column overwrites the one that just left. That is the only upload.
struct Layer {
  const Style& style;
  int slots;
  gl::Buffer pool;
  gl::Mesh mesh{};
  std::vector<std::int64_t> held = std::vector<std::int64_t>(slots, -1);
  std::vector<Tile> tiles = std::vector<Tile>(style.rows);

  void cover(std::int64_t first_column) {
    for (std::int64_t column = first_column; column < first_column + slots; ++column) {
      const auto slot = static_cast<std::size_t>(column % slots);
      if (held[slot] == column) continue;
      held[slot] = column;
      fill_column(style, column, tiles);
      pool.write(slot * tiles.size(), io::bytes_of(tiles));
    }
  }
};

// 5. A tile is an instance
// Each layer's mesh is one square, with the pool as its per-instance stream. The pool
// covers a view of 2:1, plus one column, since both edges may cut through a tile.
std::vector<Layer> make_layers(gl::Device& device, const gl::Quad& quad) {
  std::vector<Layer> layers;
  for (const Style& style : styles) {
    const int slots = 2 * style.rows + 1;
    const std::size_t bytes = slots * style.rows;
    Layer layer{style, slots, gl::Buffer(device, {.bytes = bytes, .dynamic = true})};
    const gl::Stream corners{
        quad.corners(), sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}};
    const gl::Stream pool{.buffer = layer.pool,
                          .stride = sizeof(Tile),
                          .attributes = {{1, gl::Scalar::u8, 1}},
                          .per_instance = true};
    layer.mesh = gl::Mesh(device, {.streams = {corners, pool}});
    layers.push_back(std::move(layer));
  }
  return layers;
}

struct Lesson {
  gl::Device& device;
  gl::Texture tileset = make_tileset(device);
  gl::Quad quad{device};
  std::vector<Layer> layers = make_layers(device, quad);
  gl::Program program{device, {"lessons/parallax.vert", "lessons/parallax.frag"}};

  void draw(const app::Frame& frame);
};

// 6. Scroll
// The camera is a double, and is never rounded. Each layer's scroll is rounded to whole
// pixels, as is the size of its tiles, so no lines open between them. The GPU gets only
// the offset within the first column, which stays small however far the camera goes.
void Lesson::draw(const app::Frame& frame) {
  const double view_px = std::max<double>(frame.size.y, frame.size.x / 2.0);
  const double camera_px = frame.time_s * 0.25 * view_px;
  program.set("u_tileset", tileset);
  program.set("u_size", glm::vec2(frame.size));

  for (Layer& layer : layers) {
    const Style& style = layer.style;
    const auto tile_px = static_cast<int>(std::ceil(view_px / style.rows));
    const std::int64_t scroll_px = std::llround(camera_px * style.speed);
    const std::int64_t first_column = scroll_px / tile_px;
    layer.cover(first_column);

    program.set("u_pool", glm::ivec2(layer.slots, style.rows));
    program.set("u_first_slot", static_cast<int>(first_column % layer.slots));
    program.set("u_offset_px", static_cast<float>(scroll_px % tile_px));
    program.set("u_tile_px", static_cast<float>(tile_px));
    program.set("u_level", static_cast<float>(style.level));
    program.set("u_dark", style.dark);
    program.set("u_light", style.light);
    device.draw({.program = program,
                 .mesh = layer.mesh,
                 .primitive = gl::Primitive::triangle_strip,
                 .count = gl::Quad::count,
                 .instances = layer.slots * style.rows});
  }
}

int main(int argc, char** argv) {
  return app::run_lesson<Lesson>(argc, argv, "parallax");
}

// Things to try
// - Step back, and watch columns come and go: change `ZOOM = 1.0` to `ZOOM = 0.6`.
// - See the pool as it lies in memory, with a write head running through it: change
//   `vec2(column, row)` to `vec2(float(slot) + u_offset_px / u_tile_px, row)`.
// - Outline the tiles: change `texel.r + mist` to
//   `texel.r + mist + step(min(v_texel.x, v_texel.y), 1.0)`.

// What tuned adds
// The demo's `tuned` mode keeps each pool in an index texture and draws a layer as one
// quad, less the parts that are empty or hidden behind nearer layers. It scrolls both
// ways at any zoom, animates tiles, and opens Tiled and LDtk maps with their objects and
// collision shapes.
//
// Read `shaders/parallax/window.frag` and `common/zoetrope/tiles/draw/indexed_tiles.cpp`,
// then `docs/optimisations.md`.
