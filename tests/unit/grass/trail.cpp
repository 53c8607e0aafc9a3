// Pushing the grass aside.
#include <doctest/doctest.h>

#include "zoetrope/grass/blades.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

constexpr glm::dvec2 far_out{1e8 + 0.0625, -1e8 + 0.0625};

io::Rgba painted(const Trail& trail, glm::dvec2 offset_m, double time_s) {
  PushMap map;
  trail.paint(map, far_out, time_s);
  const glm::ivec2 texel = (far_out + offset_m - map.corner_m) / PushMap::texel_m;
  return map.image.at(texel.x, texel.y);
}

}  // namespace

TEST_CASE("a push points outward, ends at its radius and recovers") {
  Trail trail;
  trail.push({.position_m = far_out, .radius_m = 1}, 10);
  CHECK(painted(trail, {0.5, 0}, 10).r > 230);
  CHECK(painted(trail, {0, -0.5}, 10).g < 25);
  CHECK(painted(trail, {1.2, 0}, 10) == io::Rgba{128, 128, 0, 255});

  CHECK(painted(trail, {}, 9).b == 0);
  CHECK(painted(trail, {}, 10).b == 255);
  CHECK(painted(trail, {}, 11).b > painted(trail, {}, 13).b);
  CHECK(painted(trail, {}, 13).b > 0);
  CHECK(painted(trail, {}, 10 + trail.recovery_s).b == 0);
}

TEST_CASE("standing still keeps one mark, and wandering no more than the most") {
  Trail trail;
  for (int frame = 0; frame < 100; ++frame) trail.push({}, frame / 60.0);
  CHECK(trail.marks_at(2) == 1);
  for (int step = 0; step < 1200; ++step) trail.push({.position_m = {step, 0}}, 2);
  CHECK(trail.marks_at(2) == Trail::most_marks);
}

TEST_CASE("marks on and beyond the map's edge leave its border untouched, which the GPU repeats outward") {
  Trail trail;
  for (const double away : {-1e12, -16.0, 16.0, 17.0, 1e12})
    trail.push({far_out + glm::dvec2(away, 0), 3}, 0);
  CHECK(painted(trail, {-15.5, 0}, 0).b > 0);
  CHECK(painted(trail, {-16, 0}, 0).b == 0);
  CHECK(painted(trail, {15.875, 0}, 0).b == 0);
}
