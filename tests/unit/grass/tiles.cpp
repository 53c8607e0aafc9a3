// The choice of tiles and patches.
#include "zoetrope/grass/tiles.hpp"

#include <algorithm>
#include <map>

#include <doctest/doctest.h>

#include "zoetrope/io/random.hpp"
#include "zoetrope/scene/patches.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

scene::Frame random_frame(io::Random& random, const scene::Ground& ground) {
  const glm::dvec2 origin(random.uniform(-1e5F, 1e5F), random.uniform(-1e5F, 1e5F));
  const scene::Orbit orbit{.target = {0, ground.height_at(origin) + 2, 0},
                           .distance = random.uniform(1, 12),
                           .yaw_rad = random.uniform(-3, 3),
                           .pitch_rad = random.uniform(0.05F, 1.4F),
                           .fov_y_rad = random.uniform(0.3F, 1.2F),
                           .orthographic = random.uniform() < 0.25F};
  return {.view = orbit.view({1280, 720}, 0.1F, 900), .origin_m = origin};
}

bool sees(const scene::View& view, glm::vec3 point) {
  const glm::vec4 clip = view.clip_from_world * glm::vec4(point, 1);
  return std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) < clip.w;
}

bool holds(glm::vec2 corner, float size, glm::vec2 point) {
  return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size && point.y < corner.y + size;
}

}  // namespace

TEST_CASE("ground in view lies in one patch, and within reach in one tile with blades and detail enough") {
  const scene::Ground ground = scene::rolling_hills();
  const Settings settings;
  const BladeOptions options;
  io::Random random(3);
  std::vector<Tile> tiles;
  std::vector<scene::Square> patches;
  int seen = 0;
  for (int trial = 0; trial < 25; ++trial) {
    const scene::Frame frame = random_frame(random, ground);
    const Field field(frame, ground, settings, options);
    choose_tiles(field, tiles);
    choose_patches(frame, ground, {field.centre, 660}, patches);
    for (int sample = 0; sample < 300; ++sample) {
      const glm::vec2 at =
          glm::vec2(random.uniform(-1, 1), random.uniform(-1, 1)) * (sample % 2 == 0 ? 15.0F : 60.0F);
      const glm::vec3 root(at.x, ground.height_at(frame.origin_m + glm::dvec2(at)), at.y);
      if (!sees(frame.view, root)) continue;
      ++seen;
      CHECK(std::count_if(patches.begin(), patches.end(), [&](const scene::Square& patch) {
              return holds(patch.corner_m, patch.size_m, at);
            }) == 1);

      const float distance = glm::distance(root, field.centre);
      int holders = 0;
      for (const Tile& tile : tiles) {
        const glm::vec2 step = glm::ivec2(tile.first_blade() % 2, tile.first_blade() / 2);
        const float size = tile.quarter == Tile::whole ? tile_m : tile_m / 2;
        if (tile.blades == 0 || !holds(tile.corner_m + step * size, size, at)) continue;
        ++holders;
        CHECK(tile.distance_m <= field.lod_distance(distance) + 1e-3F);
        CHECK(float(tile.blades) >= blades_per_tile({}) * field.share_at(field.lod_distance(distance)));
      }
      if (distance < field.reach_m) CHECK(holders == 1);
    }
  }
  CHECK(seen > 500);
}

TEST_CASE("a tile keeps its number as the world scrolls") {
  const scene::Ground ground = scene::rolling_hills();
  const Settings settings;
  const BladeOptions options;
  io::Random random(4);
  scene::Frame frame = random_frame(random, ground);
  std::map<std::pair<int, int>, glm::dvec2> corners;
  std::vector<Tile> tiles;
  int met_again = 0;
  for (int step = 0; step < 6; ++step, frame.origin_m += 0.77) {
    choose_tiles(Field(frame, ground, settings, options), tiles);
    for (const Tile& tile : tiles) {
      const glm::dvec2 corner = frame.origin_m + glm::dvec2(tile.corner_m);
      const auto [known, is_new] = corners.emplace(std::pair(tile.index.x, tile.index.y), corner);
      met_again += int{!is_new};
      CHECK(glm::distance(known->second, corner) < 1e-4);
    }
  }
  CHECK(met_again > 100);
}

TEST_CASE("with nothing left out, the tiles hold the density that was asked for") {
  const Plants settings{.blades = 300'000, .field_m = 40};
  std::vector<Tile> tiles;
  const scene::Frame frame{scene::Orbit{.distance = 1}.view({16, 9}, 0.1F, 900)};
  choose_tiles(Field(frame, {}, settings, {.optimisations = {.cull = false, .thin = false}}), tiles);
  double blades = 0;
  for (const Tile& tile : tiles) {
    if (holds({-20, -20}, 40, tile.corner_m)) blades += double(tile.blades) / tile.stride();
  }
  CHECK(blades == 300'000);
}

TEST_CASE("the golden hour is the light of the default meadow") {
  const scene::Environment shared = scene::golden_hour(), meadow = Settings().environment();
  CHECK(shared.lighting.toward_sun == meadow.lighting.toward_sun);
  CHECK(shared.lighting.sun == meadow.lighting.sun);
  CHECK(glm::distance(shared.lighting.from_below, meadow.lighting.from_below) < 0.02F);
  CHECK(shared.clouds.cover == meadow.clouds.cover);
}
