#include <doctest/doctest.h>

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/io/random.hpp"

using namespace zoetrope;

TEST_CASE("turning the wind leaves the gusts at the camera and the clouds where they were") {
  io::Random random(5);
  scene::WindShift shift;
  float heading_deg = 0;
  for (int turn = 0; turn < 50; ++turn) {
    const glm::dvec2 camera_m(random.uniform(-1e5F, 1e5F), random.uniform(-1e5F, 1e5F));
    const double time_s = random.uniform(0, 36'000);
    const glm::dvec2 gusts_m = shift.in_wind_axes(heading_deg, camera_m);
    const glm::dvec2 clouds_s = shift.cloud_travel_s(heading_deg, time_s);
    const float next_deg = random.uniform(-180, 180);
    shift.turn(heading_deg, next_deg, camera_m, time_s);
    heading_deg = next_deg;
    CHECK(glm::distance(shift.in_wind_axes(heading_deg, camera_m), gusts_m) < 1e-6);
    CHECK(glm::distance(shift.cloud_travel_s(heading_deg, time_s), clouds_s) < 1e-6);
  }
}
