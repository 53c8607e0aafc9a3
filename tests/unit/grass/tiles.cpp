// The choice of tiles and patches.
#include "zoetrope/grass/tiles.hpp"

#include <algorithm>
#include <map>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

Frame random_frame(io::Random& random, const Land& land) {
  const glm::dvec2 scroll(random.uniform(-1e5F, 1e5F), random.uniform(-1e5F, 1e5F));
  const scene::Orbit orbit{.target = {0, land.height_at({}, scroll) + 2, 0},
                           .distance = random.uniform(1, 12),
                           .yaw_rad = random.uniform(-3, 3),
                           .pitch_rad = random.uniform(0, 1.4F)};
  return {.view = orbit.view({1280, 720}, near_plane_m, far_plane_m), .scroll_m = scroll};
}

bool sees(const scene::View& view, glm::vec3 point) {
  const glm::vec4 clip = view.clip_from_world * glm::vec4(point, 1);
  return std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w;
}

bool holds(glm::vec2 corner, float size, glm::vec2 point) {
  return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size && point.y < corner.y + size;
}

}  // namespace

TEST_CASE("ground in view lies in one patch, and within reach in one tile with blades and detail enough") {
  const Land land;
  io::Random random(3);
  std::vector<Tile> tiles;
  std::vector<Patch> patches;
  int seen = 0;
  for (int trial = 0; trial < 25; ++trial) {
    const Frame frame = random_frame(random, land);
    choose_tiles({}, land, frame, tiles);
    choose_patches({}, land, frame, patches);
    for (int sample = 0; sample < 300; ++sample) {
      const glm::vec2 at =
          glm::vec2(random.uniform(-1, 1), random.uniform(-1, 1)) * (sample % 2 == 0 ? 15.0F : 60.0F);
      const glm::vec3 root(at.x, land.height_at({}, frame.scroll_m + glm::dvec2(at)), at.y);
      if (!sees(frame.view, root)) continue;
      ++seen;
      CHECK(std::count_if(patches.begin(), patches.end(),
                          [&](const Patch& patch) { return holds(patch.corner_m, patch.size_m, at); }) == 1);

      const float distance = glm::distance(root, frame.view.eye);
      int holders = 0;
      for (const Tile& tile : tiles) {
        const glm::vec2 step = glm::ivec2(tile.first_blade() % 2, tile.first_blade() / 2);
        const float size = tile.quarter == Tile::whole ? tile_m : tile_m / 2;
        if (tile.blades == 0 || !holds(tile.corner_m + step * size, size, at)) continue;
        ++holders;
        CHECK(tile.distance_m <= distance + 1e-3F);
        CHECK(float(tile.blades) >=
              blades_per_tile({}) * share_at(distance, full_density_m({}, land, frame)));
      }
      if (distance < reach_of({})) CHECK(holders == 1);
    }
  }
  CHECK(seen > 500);
}

TEST_CASE("a tile keeps its number as the world scrolls") {
  const Land land;
  io::Random random(4);
  Frame frame = random_frame(random, land);
  std::map<std::pair<int, int>, glm::dvec2> corners;
  std::vector<Tile> tiles;
  int met_again = 0;
  for (int step = 0; step < 6; ++step, frame.scroll_m += 0.77) {
    choose_tiles({}, land, frame, tiles);
    for (const Tile& tile : tiles) {
      const glm::dvec2 corner = frame.scroll_m + glm::dvec2(tile.corner_m);
      const auto [known, is_new] = corners.emplace(std::pair(tile.index.x, tile.index.y), corner);
      met_again += int{!is_new};
      CHECK(glm::distance(known->second, corner) < 1e-4);
    }
  }
  CHECK(met_again > 100);
}

TEST_CASE("with nothing left out, the tiles hold the density that was asked for") {
  const Settings settings{.blades = 300'000, .field_m = 40, .relief_m = 0};
  std::vector<Tile> tiles;
  choose_tiles(settings, Land(), {.optimisations = {.cull = false, .thin = false}}, tiles);
  double blades = 0;
  for (const Tile& tile : tiles) {
    if (holds({-20, -20}, 40, tile.corner_m)) blades += double(tile.blades) / tile.stride();
  }
  CHECK(blades == 300'000);
}
