// Pushing the grass aside.
#include <doctest/doctest.h>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/grass/push_maps.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

constexpr glm::dvec2 far_out{1e8 + 0.0625, -1e8 + 0.0625};

/// From the finest map that serves the point, or with `coarser` from the other one where two do.
io::Rgba texel_at(const PushMaps& maps, glm::dvec2 centre_m, glm::dvec2 point_m, bool coarser = false) {
  const glm::dvec2 away =
      glm::abs(point_m - centre_m) / (coarser ? PushMaps::served_alone : PushMaps::served);
  std::size_t level = 0;
  while (std::max(away.x, away.y) > PushMaps::side * PushMaps::texel_m(level)) ++level;
  if (level >= maps.levels().size() || maps.levels()[level].life == 0) return {};
  const glm::ivec2 texel = (point_m - maps.levels()[level].corner_m) / PushMaps::texel_m(level);
  return maps.levels()[level].image.at(texel.x, texel.y);
}

int flatness(io::Rgba texel) { return std::max(texel.r, texel.g); }

io::Rgba painted(const Trail& trail, glm::dvec2 offset_m, double time_s) {
  PushMaps maps;
  maps.update(trail, far_out, 50, time_s);
  return texel_at(maps, far_out, far_out + offset_m);
}

}  // namespace

TEST_CASE("a push points outward, ends at its radius and recovers") {
  Trail trail;
  trail.push({.position_m = far_out, .radius_m = 1}, 10);
  CHECK(painted(trail, {0.5, 0}, 10).r - painted(trail, {0.5, 0}, 10).g > 200);
  CHECK(painted(trail, {0, -0.5}, 10).a - painted(trail, {0, -0.5}, 10).b > 200);
  CHECK(painted(trail, {1.2, 0}, 10) == io::Rgba{});

  CHECK(flatness(painted(trail, {}, 9)) == 0);
  CHECK(flatness(painted(trail, {}, 10)) == 255);
  CHECK(flatness(painted(trail, {}, 11)) > flatness(painted(trail, {}, 13)));
  CHECK(flatness(painted(trail, {}, 13)) > 0);
  CHECK(flatness(painted(trail, {}, 10 + trail.recovery_s)) == 0);
}

TEST_CASE("standing still keeps few marks, and wandering no more than the most") {
  Trail trail;
  for (int frame = 0; frame < 1000; ++frame) trail.push({}, frame / 120.0);
  CHECK(trail.marks_at(1000 / 120.0) <= 17);
  for (std::size_t step = 0; step < Trail::most_marks + 9; ++step) trail.push({.position_m = {step, 0}}, 9);
  CHECK(trail.marks_at(9) == Trail::most_marks);
}

TEST_CASE("10,000 walkers all leave their trails, out to the grass's greatest reach") {
  constexpr double step_s = 1.0 / 20;
  io::Random random(1);
  std::vector<std::pair<glm::dvec2, glm::dvec2>> walkers(10'000);
  for (auto& [start, velocity] : walkers) {
    const float reach_m = random.uniform(5, 390);
    start = far_out + glm::dvec2(random.uniform(-reach_m, reach_m), random.uniform(-reach_m, reach_m));
    velocity = {random.uniform(-2, 2), random.uniform(-2, 2)};
  }
  Trail trail;
  for (int frame = 0; frame <= 60; ++frame) {
    for (const auto& [start, velocity] : walkers)
      trail.push({start + velocity * (frame * step_s), 0.5F}, frame * step_s);
  }
  PushMaps maps;
  maps.update(trail, far_out, 400, 3);
  int missed = 0;
  for (const auto& [start, velocity] : walkers) {
    const bool is_overlap = glm::all(glm::lessThan(glm::abs(start - far_out), glm::dvec2(295)));
    missed += int{flatness(texel_at(maps, far_out, start + velocity * 3.0, is_overlap)) < 120};
    missed += int{flatness(texel_at(maps, far_out, start + velocity * 2.0)) < 60};
  }
  CHECK(missed == 0);
}

TEST_CASE(
    "maps that follow a moving camera are those painted at once, and a steady frame allocates nothing") {
  io::Random random(2);
  Trail trail;
  PushMaps kept;
  std::uint64_t allocations = 0;
  glm::dvec2 centre = far_out;
  for (int frame = 0; frame < 100; ++frame) {
    const double time_s = frame * 0.1;
    centre.x += random.uniform(0, 2);
    const std::uint64_t before = app::allocation_count();
    for (int push = 0; push < 20; ++push)
      trail.push({centre + glm::dvec2(random.uniform(-60, 60), random.uniform(-60, 60)),
                  random.uniform(0.1F, 0.4F), random.uniform()},
                 time_s);
    kept.update(trail, centre, 60, time_s);
    if (frame > 60) allocations += app::allocation_count() - before;
    if (frame % 33 > 0) continue;
    PushMaps fresh;
    fresh.update(trail, centre, 60, time_s);
    REQUIRE(fresh.levels().size() == 3);
    for (std::size_t level = 0; level < 3; ++level)
      CHECK((kept.levels()[level].image == fresh.levels()[level].image));
  }
  CHECK(allocations == 0);
}

TEST_CASE("marks of any size or place leave the maps' borders untouched, which the GPU repeats outward") {
  Trail trail;
  for (const double away : {-1e300, -1e12, -32.0, 32.0, 1e12, std::nan("")})
    trail.push({far_out + glm::dvec2(away, 0), 3}, 0);
  trail.push({far_out, 1e30F}, 0);
  PushMaps maps;
  maps.update(trail, far_out, 10, 0);
  const io::Image& image = maps.levels()[0].image;
  CHECK(flatness(image.at(1, 256)) > 0);
  for (const int edge : {0, PushMaps::side - 1}) {
    CHECK(image.at(edge, 256) == io::Rgba{});
    CHECK(image.at(256, edge) == io::Rgba{});
  }
}
