#include "zoetrope/scene/ground.hpp"

#include <cmath>
#include <stdexcept>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include "zoetrope/io/random.hpp"

using namespace zoetrope;

namespace {

glm::dvec2 point_in(io::Random& random, glm::vec2 least, glm::vec2 most) {
  return {random.uniform(least.x, most.x), random.uniform(least.y, most.y)};
}

}  // namespace

TEST_CASE("a height field answers with the heights and normals of the surface that was sampled") {
  const auto surface = [](glm::dvec2 at) { return 100 + 3 * std::sin(at.x / 5) + 0.2 * at.y; };
  const glm::dvec2 corner(5e5, -40);
  scene::Map heights(121, 61);
  for (int y = 0; y < heights.height; ++y) {
    for (int x = 0; x < heights.width; ++x) heights.at(x, y) = float(surface(0.5 * glm::dvec2(x, y)));
  }
  heights.at(120, 60) = NAN;
  const scene::Ground ground = scene::ground_from_heights(heights, corner, 0.5);

  io::Random random(1);
  for (int round = 0; round < 200; ++round) {
    const glm::dvec2 at = point_in(random, {1, 1}, {58, 28});
    CHECK(ground.exists_at(corner + at));
    CHECK(std::abs(ground.height_at(corner + at) - surface(at)) < 0.01);
    const glm::vec3 normal = glm::normalize(glm::vec3(-0.6 * std::cos(at.x / 5), 1, -0.2));
    CHECK(glm::distance(ground.normal_at(corner + at), normal) < 0.02F);
  }
  CHECK_FALSE(ground.exists_at(corner + glm::dvec2(60, 30)));
  CHECK_FALSE(ground.exists_at(corner + glm::dvec2(-1, 5)));
}

TEST_CASE("a mesh gives its top surface, in either winding, and no ground where it has no triangle") {
  // A ramp over half of a square, with a deck above one corner.
  const std::vector<glm::vec3> positions{{0, 0, 0},  {20, 10, 0}, {0, 0, 20},
                                         {0, 30, 0}, {4, 30, 0},  {0, 30, 4}};
  const scene::Ground ground =
      scene::ground_from_mesh(positions, std::vector<std::uint32_t>{3, 5, 4, 0, 1, 2});
  io::Random random(2);
  for (int round = 0; round < 300; ++round) {
    const glm::dvec2 at = point_in(random, {0.3F, 0.3F}, {19.7F, 19.7F});
    const double diagonal = at.x + at.y;
    if (std::abs(diagonal - 4) < 0.4 || std::abs(diagonal - 20) < 0.4) continue;
    CHECK(ground.exists_at(at) == (diagonal < 20));
    if (diagonal < 20) CHECK(std::abs(ground.height_at(at) - (diagonal < 4 ? 30 : at.x / 2)) < 0.01);
  }
}

TEST_CASE("what cannot be ground is refused") {
  const std::vector<glm::vec3> wall{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  CHECK_THROWS_AS(scene::ground_from_mesh(wall, std::vector<std::uint32_t>{0, 1, 2}), std::invalid_argument);
  CHECK_THROWS_AS(scene::ground_from_mesh({}, {}), std::invalid_argument);
  CHECK_THROWS_AS(scene::ground_from_heights(scene::Map(1, 9), {}, 1), std::invalid_argument);
  CHECK_THROWS_AS(scene::ground_from_heights(scene::Map(scene::map_side + 1, 2), {}, 1),
                  std::invalid_argument);
}
