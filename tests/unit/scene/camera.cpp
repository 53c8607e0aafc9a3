#include "zoetrope/scene/camera.hpp"

#include <algorithm>

#include <doctest/doctest.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/io/random.hpp"

using namespace zoetrope;

TEST_CASE("a framed box is all in view and touches the edge, in any units") {
  io::Random random(4);
  for (int round = 0; round < 200; ++round) {
    const float unit = std::pow(10.0F, random.uniform(-4, 5));
    const glm::vec3 high =
        unit * glm::vec3(random.uniform(0.1F, 9), random.uniform(0.1F, 9), random.uniform(0.1F, 9));
    const glm::vec2 size(random.uniform(300, 2000), 720);
    scene::Orbit orbit{.yaw_rad = random.uniform(0, 6), .pitch_rad = random.uniform(-1, 1)};
    orbit.frame(-high / 3.0F, high, size.x / size.y);
    const scene::View view = orbit.view(size, orbit.distance / 100, orbit.distance * 10);

    float reach = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::vec3 point = glm::mix(-high / 3.0F, high, glm::bvec3(corner & 1, corner & 2, corner & 4));
      const glm::vec2 out = glm::abs(view.pixel_of(point) / size * 2.0F - 1.0F);
      reach = std::max({reach, out.x, out.y});
    }
    REQUIRE(reach == doctest::Approx(1).epsilon(0.002));
  }
}

TEST_CASE("a pixel's ray leads back to the pixel, with the picture's centre shifted") {
  const scene::Orbit orbit{{1, 2, 3}, 8, 0.7F, 0.3F};
  const scene::View view = orbit.view({800, 600}, 0.1F, 100, {100, -20});
  CHECK(glm::distance(view.pixel_of(orbit.target), {500, 280}) < 0.01F);
  const scene::Ray ray = view.ray_through({70, 550});
  CHECK(glm::distance(view.pixel_of(ray.origin + 5.0F * ray.direction), {70, 550}) < 0.01F);
}
