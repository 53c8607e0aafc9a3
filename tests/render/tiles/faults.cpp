// Faults that other engines have shipped, against pictures worked out on the CPU.
#include <cmath>

#include "zoetrope/tiles/draw/area_renderer.hpp"

#include "scenes.hpp"

using namespace zoetrope;
using namespace zoetrope::tiles;
using namespace zoetrope::test;

namespace {

/// Tile 6 is white and tile 7 black. All round them in the sheet is red, and so in the atlas.
Scene chequerboard() {
  Art art{.sheets = {{"contrast", io::Image(32, 32, {255, 0, 0, 255})}}};
  io::for_each_point({{8, 8}, {24, 16}}, [&](glm::ivec2 at) {
    art.sheets[0].image.at(at.x, at.y) = at.x < 16 ? io::Rgba{255, 255, 255, 255} : io::Rgba{0, 0, 0, 255};
  });
  Scene scene = one_layer(art, [](Point cell) { return Tile{(cell.x + cell.y) % 2 == 0 ? 6U : 7U}; });
  scene.layers[0].tiling.bounds = Box{}.grown({40, 40});
  return scene;
}

Tile scattered(Point cell) { return {static_cast<PictureId>(io::Random(2, cell.x, cell.y).integer(1, 8))}; }

/// What `scattered` puts at a pixel of the layer.
io::Rgba scattered_pixel(const Art& art, Point at) {
  const Picture& picture = art.pictures[scattered({floor_div(at.x, 8), floor_div(at.y, 8)}).picture()];
  return art.sheets[0].image.at(picture.corner.x + wrap(at.x, 8), picture.corner.y + wrap(at.y, 8));
}

}  // namespace

TEST_CASE("no lines between contrasting tiles at zoom 1.9392626") {
  Gpu gpu;
  const Scene scene = chequerboard();
  for (const Method method : all_methods) {
    Renderer renderer(gpu.device, scene, method);
    for (int frame = 0; frame < 24; ++frame) {
      const View view{.centre = {frame * 0.37, frame * -0.61},
                      .size_px = {300, 100},
                      .zoom = 1.9392626,
                      .snap = frame % 3 == 0};
      const bool smooth = method == Method::tuned && frame % 2 == 0;
      const io::Image picture = shot(gpu, renderer, view, {.smooth = smooth});
      CHECK(std::all_of(picture.pixels.begin(), picture.pixels.end(), [&](io::Rgba pixel) {
        return pixel.a == 255 && pixel.r == pixel.g && (smooth || pixel.r % 255 == 0);
      }));
    }
  }
}

TEST_CASE("smoothing gives each pixel the mean of what it covers") {
  Gpu gpu;
  const Scene scene = chequerboard();
  Renderer renderer(gpu.device, scene);
  const io::Image picture =
      shot(gpu, renderer, {.centre = {8.25, 4}, .size_px = {4, 2}, .snap = false}, {.smooth = true});
  CHECK(picture.at(0, 0).g == 255);
  CHECK(picture.at(1, 0).g == 191);
  CHECK(picture.at(2, 0).g == 0);
}

TEST_CASE("no jitter at factor 0.5 and 0.3 px a frame, no jump at x = 0, no shaking at 2^24 + 0.25 or 10^9") {
  Gpu gpu;
  Scene scene = one_layer(noise_art(), scattered);
  scene.layers[0].speed = {0.5, 1};
  scene.layers[0].tiling.bounds = {{-endless, -1}, {endless, 1}};
  for (const double start : {-6.01, 0x1p24 + 0.25, 0x1p25 + 0.5, 1e9 + 0.01, -2e9 + 0.01}) {
    for (const Method method : all_methods) {
      CAPTURE(start);
      Renderer renderer(gpu.device, scene, method);
      int wrong = 0;
      for (int frame = 0; frame < 40; ++frame) {
        const double x = start + 0.3 * frame;
        const io::Image picture = shot(gpu, renderer, {.centre = {x, 0}, .size_px = {40, 4}});
        const Point corner{std::ceil(x / 2 - 0.5) - 20, -2};
        io::for_each_point({.max = {40, 4}}, [&](Point at) {
          wrong += picture.at(at.x, at.y) == scattered_pixel(scene.art, corner + at) ? 0 : 1;
        });
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("an asymmetric tile under all eight flips, as a tile and as a sprite") {
  Gpu gpu;
  const auto tile_at = [](Point cell) { return Tile{static_cast<std::uint32_t>(cell.x) << 29U | 1U}; };
  Scene scene = one_layer(noise_art(), tile_at);
  scene.layers[0].tiling.bounds = {{0, 0}, {8, 1}};
  io::Image expected(64, 16);
  for (int cell = 0; cell < 8; ++cell) {
    const Tile tile = tile_at({cell, 0});
    scene.layers[0].sprites.push_back({.tile = tile, .position = {cell * 8, 8}, .size = {8, 8}});
    // The format's own words: the diagonal flip first, then the horizontal and the vertical.
    io::for_each_point({.max = {8, 8}}, [&](glm::ivec2 from) {
      glm::ivec2 to = tile.has(Tile::flip_diagonal) ? glm::ivec2(from.y, from.x) : from;
      if (tile.has(Tile::flip_x)) to.x = 7 - to.x;
      if (tile.has(Tile::flip_y)) to.y = 7 - to.y;
      for (const int top : {0, 8})
        expected.at(cell * 8 + to.x, top + to.y) = scene.art.sheets[0].image.at(from.x, from.y);
    });
  }
  for (const Method method : all_methods)
    CHECK(AreaRenderer(gpu.device, scene, method, 0).draw({.max = {64, 16}}) == expected);
}
