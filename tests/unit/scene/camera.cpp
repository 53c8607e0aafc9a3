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

TEST_CASE("an orthographic view frames the target's plane as the perspective one does, with parallel rays") {
  io::Random random(5);
  for (int round = 0; round < 100; ++round) {
    scene::Orbit orbit{{1, 2, 3}, random.uniform(2, 90), random.uniform(0, 6), random.uniform(-1, 1.4F)};
    const glm::vec2 shift(random.uniform(-100, 100), random.uniform(-100, 100));
    const scene::View perspective = orbit.view({800, 600}, 0.1F, 300, shift);
    orbit.orthographic = true;
    const scene::View view = orbit.view({800, 600}, 0.1F, 300, shift);

    const glm::vec2 pixel(random.uniform(0, 800), random.uniform(0, 600));
    const scene::Ray ray = view.ray_through(pixel);
    CHECK(glm::distance(ray.direction, view.forward()) < 1e-4F);
    const glm::vec3 on_plane =
        ray.origin + glm::dot(orbit.target - ray.origin, ray.direction) * ray.direction;
    CHECK(glm::distance(view.pixel_of(on_plane + 20.0F * ray.direction), pixel) < 0.1F);
    CHECK(glm::distance(perspective.pixel_of(on_plane), pixel) < 0.1F);
    CHECK(view.pixels_per_unit(1) == doctest::Approx(perspective.pixels_per_unit(orbit.distance)));
  }
}

TEST_CASE("a 2D camera zooms and turns about a pixel") {
  io::Random random(6);
  scene::Camera2D camera{.centre = {1e7, -3e6}, .centre_px = {400, 300}};
  for (int round = 0; round < 50; ++round) {
    const glm::dvec2 pixel(random.uniform(0, 800), random.uniform(0, 600));
    const glm::dvec2 held = camera.point_at(pixel);
    const double zoom = random.uniform(0.1F, 20);
    camera.change_about(pixel, zoom, random.uniform(-3, 3));
    CHECK(glm::distance(camera.pixel_of(held), pixel) < 1e-5);
    CHECK(glm::distance(camera.pixel_of(held + glm::dvec2(3, 4)), pixel) == doctest::Approx(5 * zoom));
  }
}
