#include "zoetrope/io/coverage_mask.hpp"

#include <doctest/doctest.h>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "zoetrope/io/random.hpp"

using namespace zoetrope;

TEST_CASE("a mask covers just the cells whose corners are all in an ellipse or a parallelogram") {
  io::Random random(1);
  io::CoverageMask mask;
  for (int round = 0; round < 30; ++round) {
    mask.reset({150, 40});
    const float slant = round % 3 == 0 ? 0 : 9;
    const glm::mat2 axes(random.uniform(5, 90), random.uniform(-slant, slant), random.uniform(-slant, slant),
                         random.uniform(20, 30));
    const glm::vec2 centre{random.uniform(-20, 170), random.uniform(-10, 50)};
    const glm::mat2 shape = axes * glm::transpose(axes);
    const bool is_round = round % 2 == 0;
    if (is_round) mask.cover(io::Ellipse{centre, shape[0][0], shape[0][1], shape[1][1]});
    if (!is_round) mask.cover(io::Parallelogram{centre - axes[0] + axes[1], 2.0F * axes[0], -2.0F * axes[1]});
    int wrong = 0;
    for (int i = 0; i < 150 * 40; ++i) {
      const glm::vec2 cell = glm::ivec2(i % 150, i / 150);
      float farthest = 0;
      for (const glm::vec2 corner : {glm::vec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
        const glm::vec2 at = glm::abs(glm::inverse(axes) * (cell + corner - centre));
        farthest = std::max(farthest, is_round ? glm::length(at) : std::max(at.x, at.y));
      }
      wrong += int{std::abs(farthest - 1) > 1e-4F && mask.covers(cell + 0.5F, cell + 0.5F) != (farthest < 1)};
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("the open columns of a rectangle run from its first uncovered cell to its last") {
  io::CoverageMask mask;
  mask.reset({200, 10});
  mask.cover(io::Parallelogram{{-5, -5}, {75.5F, 0}, {0, 20}});
  mask.cover(io::Parallelogram{{129.5F, -5}, {80, 0}, {0, 20}});
  CHECK(mask.open_columns({-9, 2}, {300, 7}) == glm::ivec2(70, 130));
  CHECK(mask.open_columns({100.5F, 2}, {110.5F, 7}) == glm::ivec2(100, 111));
  CHECK(mask.open_columns({3, 2}, {69, 7}) == glm::ivec2(0));
}
