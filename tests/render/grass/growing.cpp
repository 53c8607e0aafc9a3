// Where blades grow on a game's own ground, and from where they can be seen.
#include <cmath>

#include "stage.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

/// Blades alone, seen from above.
struct Plot {
  explicit Plot(const scene::Ground& ground, const Plants& settings = {.height_m = 0.3F}) {
    const scene::Terrain terrain(gpu.device, ground);
    picture = gpu.render(256, 256, [&] { Blades(gpu.device).draw(frame, terrain, settings); });
  }

  /// The share of the pixels round a point that show a plant.
  double cover_at(float x, float z) const {
    const glm::ivec2 middle = frame.view.pixel_of({x, 0, z});
    int covered = 0;
    for (int i = 0; i < 400; ++i)
      covered += int{picture.at(middle.x - 10 + i % 20, middle.y - 10 + i / 20).a != 0};
    return covered / 400.0;
  }

  test::Gpu gpu;
  scene::Frame frame{
      scene::Orbit{.distance = 20, .pitch_rad = 1.57F, .orthographic = true}.view({256, 256}, 1, 99)};
  io::Image picture;
};

/// From -5 to 5 m each way: level up to x = 0, and then rising at 45 degrees.
scene::Ground bank() {
  scene::Map heights(41, 41);
  for (int i = 0; i < 41 * 41; ++i) heights.pixels[i] = std::max(0.25F * float(i % 41 - 20), 0.0F);
  return scene::ground_from_heights(heights, {-5, -5}, 0.25);
}

}  // namespace

TEST_CASE("blades end with the ground, and keep to the slope limit") {
  scene::Ground ground = bank();
  for (const float limit_deg : {40.0F, 55.0F}) {
    ground.slope_limit_deg = limit_deg;
    const Plot plot(ground);
    CHECK(plot.cover_at(-3, 0) > 0.1);
    CHECK(plot.cover_at(-7, 0) == 0);
    CHECK(plot.cover_at(-3, 7) == 0);
    CHECK((plot.cover_at(3, 0) > 0) == (limit_deg > 45));
  }
}

TEST_CASE("blades follow the density mask, whose top row is toward -z") {
  scene::Map mask(16, 16);
  std::fill_n(mask.pixels.begin(), 16 * 8, 1.0F);
  const Plot plot({.densities = std::make_shared<scene::Map>(mask), .densities_size_m = {16, 16}});
  CHECK(plot.cover_at(0, -4) > 0.1);
  CHECK(plot.cover_at(0, 4) == 0);
}

TEST_CASE("blades end at the range") {
  const Plot plot({}, {.height_m = 0.3F, .range_m = 5});
  CHECK(plot.cover_at(1, 1) > 0.1);
  CHECK(plot.cover_at(7, 0) == 0);
}

TEST_CASE("a strategy camera and a long lens see blades, with the cover of the full field") {
  Stage stage;
  stage.options.overlay = Overlay::mask;
  for (const scene::Orbit orbit : {scene::Orbit{.distance = 30, .yaw_rad = 0.35F, .pitch_rad = 0.7F},
                                   {.distance = 60, .pitch_rad = 0.9F},
                                   {.distance = 80, .pitch_rad = 0.3F, .fov_y_rad = 0.1F}}) {
    CAPTURE(orbit.distance);
    stage.look(orbit);
    const auto cover = [&] { return brightness(stage.picture(), {120, 90}, {360, 200}) / 255; };
    stage.options.optimisations = {};
    const double tuned = cover();
    stage.options.optimisations = {.thin = false};
    CHECK(tuned > 0.3);
    CHECK(tuned == doctest::Approx(cover()).epsilon(0.1).scale(0));
  }
}
