// The optimisations may change what a frame costs, but not what is seen.
#include <algorithm>
#include <array>

#include "zoetrope/grass/tiles.hpp"

#include "stage.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

/// The pixels of grass in each third of the field's depth, by where their rays meet the grass's mid height.
std::array<int, 3> coverage(Stage& stage) {
  stage.options.overlay = Overlay::mask;
  const io::Image mask = stage.picture();
  const float reach_m = turf_under(stage.scene_frame(), {}, stage.settings).reach_m;
  std::array<int, 3> covered{};
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y).r < 128) continue;
      const scene::Ray ray = stage.frame.view.ray_through(glm::vec2(x, y) + 0.5F);
      const float distance = (ray.origin.y - stage.settings.height_m / 2) / std::max(-ray.direction.y, 1e-4F);
      ++covered[std::min(int(3 * distance / reach_m), 2)];
    }
  }
  return covered;
}

}  // namespace

TEST_CASE("each third of the field's depth keeps its cover to within 5%") {
  Stage stage;
  for (const glm::vec2 camera : {glm::vec2(5, 0.1F), glm::vec2(9, 0.35F), glm::vec2(14, 0.6F)}) {
    stage.look({.target = {0, 1.45F, 0}, .distance = camera.x, .pitch_rad = camera.y});
    stage.options.optimisations = {};
    const std::array<int, 3> tuned = coverage(stage);
    const int blades = stage.drawn.blades;
    stage.options.optimisations = {.cull = false, .thin = false, .simplify = false};
    const std::array<int, 3> full = coverage(stage);
    CHECK(stage.drawn.blades > 5 * blades);
    for (int third = 0; third < 3; ++third) {
      INFO("camera at ", camera.x, " m, third ", third);
      CHECK(full[third] > 400);
      CHECK(double(tuned[third]) / full[third] >= 0.95);
      CHECK(double(tuned[third]) / full[third] <= 1.05);
    }
  }
}

TEST_CASE("culling, batching and sorting change no pixel, even in a gale on hills") {
  Stage stage;
  stage.settings = {{.blades = 60'000, .height_m = 1.4F, .plumes = 0.6F}, {.wind = 1}};
  for (int turn = 0; turn < 4; ++turn) {
    stage.frame.origin_m = {37.3 * turn, -91.7 * turn};
    stage.look({.target = {0, 3, 0},
                .distance = 3,
                .yaw_rad = 1.7F * float(turn),
                .pitch_rad = 0.1F + 0.3F * float(turn)});
    stage.options.optimisations = {};
    const io::Image tuned = stage.picture();
    stage.options.optimisations = {.cull = false, .batch = false, .sort = false};
    CHECK(test::difference(tuned, stage.picture(), 0).share < 1e-4);  // Blades that cross tie in depth.
  }
}

TEST_CASE("a slow move across LOD boundaries makes no jump") {
  // The picture is taken from one place while the eye that chooses detail creeps, so all change is detail's.
  Stage stage;
  const scene::View& view = stage.frame.view;
  scene::View chooser = view;
  stage.options.culling_view = &chooser;
  stage.options.optimisations.cull = false;
  stage.settings.field_m = 25;
  stage.settings.blades = 62'500;
  const auto move_to = [&](float way) { chooser.eye = view.eye + way * glm::vec3(0.13F, 0, -0.9F); };
  const auto picture_at = [&](float way) {
    move_to(way);
    return stage.picture();
  };

  for (int lod = 0; lod < 3; ++lod) {
    // The parts straight ahead that have this LOD or a finer one.
    const auto finer_at = [&](float way) {
      std::vector<Tile> tiles;
      move_to(way);
      choose_tiles(Field(stage.scene_frame(), {}, stage.settings, stage.options), tiles);
      return std::count_if(tiles.begin(), tiles.end(), [&](const Tile& tile) {
        return tile.blades > 0 && tile.lod <= lod && tile.corner_m.x == 0 && tile.corner_m.y < 4;
      });
    };
    // Narrows down to the hair's breadth in which one more comes in, and compares its two sides.
    const auto at_first = finer_at(0);
    REQUIRE(finer_at(1.5F) > at_first);
    float before = 0;
    float after = 1.5F;
    while (after - before > 2e-6F)
      (finer_at((before + after) / 2) == at_first ? before : after) = (before + after) / 2;

    CHECK(test::difference(picture_at(before), picture_at(after)).share < 1e-4);
  }

  // Between boundaries too, blades thin out by degrees: a hundredth of the move makes far less change.
  const double whole_move = test::difference(picture_at(0), picture_at(1)).mean;
  for (const float way : {0.2F, 0.5F, 0.8F}) {
    CHECK(test::difference(picture_at(way), picture_at(way + 0.01F)).mean < 0.06 * whole_move);
  }
}

TEST_CASE("memory does not grow with the blades") {
  Stage stage;
  stage.picture();
  const std::uint64_t bytes = stage.gpu.device.counters().gpu_bytes;
  const int blades = stage.drawn.blades;
  stage.settings.blades *= 10;
  stage.picture();
  CHECK(stage.drawn.blades > 8 * blades);
  CHECK(stage.gpu.device.counters().gpu_bytes == bytes);
}
