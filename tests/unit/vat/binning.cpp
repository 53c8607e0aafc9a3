#include "zoetrope/vat/draw/binning.hpp"

#include <array>

#include <doctest/doctest.h>

#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "support/models.hpp"

using namespace zoetrope;

namespace {

vat::Binning binning_of(std::span<const vat::Character> characters, std::vector<vat::ClipExtent> clips) {
  const vat::Bake bake{.clips = std::vector<vat::BakedClip>(clips.size())};
  vat::Binning binning(std::move(clips));
  binning.resize(characters.size());
  for (std::size_t i = 0; i < characters.size(); ++i) binning.set(i, {characters[i], bake});
  return binning;
}

}  // namespace

TEST_CASE("no character is culled while any of its clips' spheres is in view") {
  io::Random random(5);
  const auto point = [&](float reach) {
    return glm::vec3{random.uniform(-reach, reach), random.uniform(-reach, reach) / 4,
                     random.uniform(-reach, reach)};
  };
  const std::vector<vat::ClipExtent> clips = {{{{0, 1, 0}, 1.5F}, 1}, {{{0, 1, 6}, 4}, 1}};
  std::vector<vat::Character> characters(1000);
  glm::vec3 middle(0);
  for (std::size_t i = 0; i < characters.size(); ++i) {
    if (i % vat::Binning::block_size == 0) middle = point(50);
    characters[i] = {.move_s = 1,
                     .from = middle + point(9),
                     .via = middle + point(20),
                     .to = middle + point(9),
                     .facing_to = glm::angleAxis(random.uniform(0, 3), glm::normalize(point(1))),
                     .scale = random.uniform(0.5F, 2),
                     .playing = {random.integer(0, 1)},
                     .fade_s = static_cast<float>(i % 2)};
  }
  vat::Binning binning = binning_of(characters, clips);

  std::size_t culled = 0;
  for (int round = 0; round < 30; ++round) {
    const scene::View view =
        scene::Orbit{point(60), 10, random.uniform(0, 6), random.uniform(0, 1)}.view({16, 9}, 0.1F, 500);
    const float time_s = random.uniform(0, 0.99F);
    std::vector<bool> drawn(characters.size());
    for (const vat::Run& run : binning.select(view, vat::Clock(time_s), {}).runs)
      std::fill_n(drawn.begin() + run.first, run.count, true);
    for (std::size_t i = 0; i < characters.size(); ++i) {
      if (drawn[i]) continue;
      ++culled;
      const vat::Sphere& sphere =
          clips[(i % 4 == 1 ? characters[i].previous : characters[i].playing).clip].sphere;
      const glm::vec4 rim(sphere.centre + glm::normalize(point(1)) * sphere.radius, 1);
      const glm::vec4 clip = view.clip_from_world * characters[i].world_from_model(time_s) * rim;
      REQUIRE(std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w);
    }
  }
  CHECK(culled > 15'000);
}

TEST_CASE("detail falls with distance, for each character alone, and ends in impostors") {
  std::vector<vat::Character> characters(2048);
  for (std::size_t i = 0; i < characters.size(); ++i) characters[i].stand({0, 0, -static_cast<float>(i)});
  vat::Binning binning = binning_of(characters, {{{{}, 0.5F}, 2}});

  const std::array limits = {1e30F, 10.0F, 4.0F};
  const scene::View view = scene::Orbit{}.view({1280, 720}, 0.1F, 4000);
  const vat::Bins& bins = binning.select(view, vat::Clock(0), {true, limits, 1});
  REQUIRE(bins.runs.size() == 4);
  CHECK(bins.runs[3].level == vat::Run::impostor);
  CHECK(bins.runs[3].first + bins.runs[3].count == 2048);
  CHECK(bins.far_blocks.size() == 1);
  for (int lod = 1; lod < 3; ++lod) {
    CHECK(bins.runs[lod].level == lod);
    CHECK(bins.runs[lod].first == static_cast<int>(std::ceil(view.focal_px() / limits[lod] - 9.5F)));
  }
}
