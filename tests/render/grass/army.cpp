// Grass under a camera that is high up: trails far and wide, and the ground's colours.
#include <algorithm>

#include "stage.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

TEST_CASE("a long trail shows along its whole length, across the edges of the maps") {
  Stage stage;
  stage.settings.cloud_cover = 0;
  stage.frame.origin_m = {-7000, 300};
  stage.look({.distance = 80, .pitch_rad = 1.2F});
  Trail trail;
  stage.options.trail = &trail;
  const io::Image untouched = stage.picture();
  for (int step = -300; step <= 300; ++step)
    trail.push({stage.frame.origin_m + glm::dvec2(step * 0.2, 0), 1.2F}, 0);
  const io::Image parted = stage.picture();
  test::keep(parted, "grass-long-trail");

  std::vector<int> changes(12);
  for (int y = 0; y < Stage::height; ++y) {
    for (int x = 0; x < Stage::width; ++x) {
      const int change = std::abs(parted.at(x, y).g - untouched.at(x, y).g);
      changes[x * 12 / Stage::width] += change;
      if (std::abs(y - Stage::height / 2) > 15) REQUIRE(change == 0);
    }
  }
  const auto [least, most] = std::minmax_element(changes.begin(), changes.end());
  CHECK(*least > 500);
  CHECK(*most < 4 * *least);
}

TEST_CASE("blades take the colour of the mesh under them") {
  Stage stage;
  const std::vector<glm::vec3> corners{{-20, 0, -20}, {-20, 0, 20}, {20, 0, -20}, {20, 0, 20}};
  const std::vector<std::uint32_t> indices{0, 1, 2, 2, 1, 3};
  // Red on the left, and blue on the right.
  stage.terrain.set_ground(
      scene::ground_from_mesh(corners, indices, [&](std::size_t triangle, glm::vec3 weights) {
        float x = 0;
        for (int corner = 0; corner < 3; ++corner)
          x += corners[indices[3 * triangle + corner]].x * weights[corner];
        return x < 0 ? glm::vec3(0.5, 0.02, 0.02) : glm::vec3(0.02, 0.02, 0.5);
      }));
  const scene::Frame frame{scene::Orbit{.distance = 8, .pitch_rad = 0.7F}.view({240, 135}, 0.1F, 99)};
  for (const Method method : {Method::classic, Method::tuned}) {
    const auto mean_colors = [&](float share) {
      const io::Image picture = stage.gpu.render(240, 135, [&] {
        stage.blades.draw(frame, stage.terrain, {.flowers = 0, .plumes = 0, .ground_color = share},
                          {.method = method});
      });
      std::array<glm::vec3, 2> sums{};
      for (int i = 0; i < 240 * 135; ++i)
        sums[i % 240 / 120] += glm::vec3(picture.pixels[i].r, picture.pixels[i].g, picture.pixels[i].b);
      return sums;
    };
    const auto [left, right] = mean_colors(1);
    CHECK(left.r > 1.5F * std::max(left.g, left.b));
    CHECK(right.b > 1.5F * std::max(right.r, right.g));
    for (const glm::vec3 own : mean_colors(0)) CHECK(own.g > std::max(own.r, own.b));
  }
}
