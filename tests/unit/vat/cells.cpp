#include "zoetrope/vat/draw/cells.hpp"

#include <array>

#include <doctest/doctest.h>

#include "support/models.hpp"

using namespace zoetrope;

TEST_CASE("no character is culled while any corner of its clip's box is in view") {
  io::Random random(5);
  const auto point = [&](float reach) {
    return glm::vec3(random.uniform(-reach, reach), random.uniform(-reach, reach) / 4,
                     random.uniform(-reach, reach));
  };
  const std::array boxes = {anim::Box{{-1, 0, -1}, {1, 2, 1}}, anim::Box{{-1, 0, 0}, {1, 2, 9}}};
  std::vector<vat::Character> characters(1000);
  glm::vec3 middle(0);
  for (std::size_t i = 0; i < characters.size(); ++i) {
    if (i % vat::cell_size == 0) middle = point(80);
    characters[i] = {.move_s = 1,
                     .from = middle + point(2),
                     .via = middle + point(6),
                     .to = middle + point(2),
                     .facing_to = glm::angleAxis(random.uniform(0, 3),
                                                 i % 64 == 0 ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)),
                     .scale = random.uniform(0.5F, 2),
                     .playing = {random.integer(0, 1)}};
  }
  vat::Cells cells;
  cells.resize(characters.size());
  cells.set(0, characters, boxes);

  std::size_t culled = 0;
  std::vector<vat::Run> runs;
  for (int round = 0; round < 30; ++round) {
    const scene::View view =
        scene::Orbit{point(60), 10, random.uniform(0, 6), random.uniform(0, 1)}.view({16, 9}, 0.1F, 500);
    cells.select(view, {}, runs);
    std::vector<bool> drawn(characters.size());
    for (const vat::Run& run : runs) std::fill_n(drawn.begin() + run.first, run.count, true);
    for (std::size_t i = 0; i < characters.size(); ++i) {
      if (drawn[i]) continue;
      ++culled;
      const anim::Box& box = boxes[characters[i].playing.clip];
      const glm::vec3 corner =
          glm::mix(box.min, box.max, glm::bvec3(random.bits() & 1U, random.bits() & 1U, random.bits() & 1U));
      const glm::vec4 clip =
          view.clip_from_world * characters[i].world_from_model(random.uniform()) * glm::vec4(corner, 1);
      REQUIRE(std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w);
    }
  }
  CHECK(culled > 15'000);
}

TEST_CASE("detail falls with distance, and ends in sprites") {
  std::vector<vat::Character> characters(1024);
  for (std::size_t i = 0; i < characters.size(); ++i) characters[i].stand({0, 0, -static_cast<float>(i)});
  vat::Cells cells;
  cells.resize(characters.size());
  cells.set(0, characters, std::array{anim::Box{glm::vec3(-0.5F), glm::vec3(0.5F)}});

  const std::array limits = {1e30F, 10.0F, 4.0F};
  const scene::View view = scene::Orbit{}.view({1280, 720}, 0.1F, 2000);
  std::vector<vat::Run> runs;
  cells.select(view, {true, limits, 2}, runs);
  REQUIRE(runs.size() == 4);
  CHECK(runs[3].level == vat::Run::impostor);
  CHECK(runs[3].first + runs[3].count == 1024);
  for (int level = 1; level < 3; ++level) {
    CHECK(runs[level].level == level);
    CHECK(view.focal_px() / static_cast<float>(10 + runs[level].first) <= limits[level]);
  }
}
