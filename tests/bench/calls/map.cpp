// What a game's queries and edits of a map cost. $ZOETROPE_MAP names the map.
#include <cstdio>
#include <cstdlib>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/tile_map.hpp"

#include "support/gpu.hpp"
#include "timing.hpp"

using namespace zoetrope;

TEST_CASE("map") {
  constexpr int calls = 1000;
  const char* path = std::getenv("ZOETROPE_MAP");
  REQUIRE(path != nullptr);
  test::Gpu gpu;
  tiles::TileMap drawn(gpu.device, tiles::load(path));
  const tiles::Map& map = drawn.map();
  io::Random random(1);
  const auto anywhere = [&] {
    return glm::mix(glm::dvec2(map.bounds_px.min), glm::dvec2(map.bounds_px.max),
                    glm::dvec2{random.uniform(), random.uniform()});
  };

  std::size_t found = 0;
  const double query_ms = test::median_ms([&](float) {
    found = 0;
    for (int i = 0; i < calls; ++i) {
      const glm::dvec2 corner = anywhere();
      found += tiles::shapes_in(map, {corner, corner + 32.0}).size();
    }
  });
  std::printf("shapes_in of 32x32 px takes %.2f µs, and finds %.1f.\n", 1000 * query_ms / calls,
              static_cast<double>(found) / calls);
  if (map.layers[0].kind != tiles::LayerInfo::Kind::tiles) return;

  const tiles::Layer& layer = map.scene.layers[0];
  const tiles::View view{.centre = map.content_px, .size_px = {1280, 720}};
  const auto draw = [&] { gpu.render(16, 16, [&] { drawn.draw(view); }); };
  draw();
  const double drawing_ms = test::median_ms([&](float) { draw(); });
  const double edit_ms = test::median_ms([&](float) {
    for (int i = 0; i < calls; ++i) {
      const glm::dvec2 in_view =
          view.centre + glm::dvec2{random.uniform(-300, 300), random.uniform(-300, 300)};
      drawn.set_tile(0, tiles::cell_at(layer, in_view), tiles::tile_at(layer, anywhere()));
    }
    draw();
  });
  std::printf("set_tile in view takes %.2f µs, with its share of the next draw.\n",
              1000 * (edit_ms - drawing_ms) / calls);
}
