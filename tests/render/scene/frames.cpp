// What a Frame asks of every renderer: its pass, its colour space and its projection.
#include <algorithm>

#include "zoetrope/scene/sky.hpp"

#include "world.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

TEST_CASE("a depth pass writes no colour, and hides the sky just where the colour pass does") {
  World world;
  scene::Sky sky(world.gpu.device);
  scene::Frame depth = world.frame;
  depth.pass = scene::Pass::depth;
  for (const Thing thing : things) {
    CAPTURE(thing);
    const io::Image drawn = world.picture({&thing, 1});
    const io::Image hidden = world.gpu.render(World::width, World::height, [&] {
      world.draw(thing, depth);
      sky.draw(world.frame);
    });
    int covered = 0, wrong = 0;
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
      covered += int{drawn.pixels[i].a != 0};
      wrong += int{(drawn.pixels[i].a != 0) != (hidden.pixels[i] == io::Rgba{})};
    }
    CHECK(covered > 500);
    CHECK(wrong < 10);
  }
}

TEST_CASE("linear output, encoded as sRGB, is the display picture below the tone curve's knee") {
  World world;
  scene::Sky sky(world.gpu.device);
  world.frame.environment = scene::golden_hour();
  world.look({.target = {0, 1, 0}, .distance = 6, .yaw_rad = 1.3F, .pitch_rad = 0.1F});
  const auto picture = [&] {
    return world.gpu.render(World::width, World::height, [&] {
      for (const Thing thing : things) world.draw(thing, world.frame);
      sky.draw(world.frame);
    });
  };
  const io::Image display = picture();
  world.frame.environment.output = scene::ColorSpace::linear;
  const io::Image linear = picture();

  double compared = 0, error = 0;
  for (std::size_t i = 0; i < linear.pixels.size(); ++i) {
    const double light = linear.pixels[i].g / 255.0;
    if (light < 0.04 || light > 0.6) continue;
    ++compared;
    error += std::abs(255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055) - display.pixels[i].g);
  }
  CHECK(compared > 20'000);
  CHECK(error / compared < 4);  // Blades are exposed at their vertices, so the curve is interpolated.
}

TEST_CASE("an orthographic view shows each thing as large as a perspective one, near and far") {
  World world;
  for (const float distance : {12.0F, 40.0F}) {
    for (const Thing thing : {Thing::crowd, Thing::creature, Thing::blades}) {
      CAPTURE(distance);
      CAPTURE(thing);
      const auto covered = [&](bool orthographic) {
        world.look({.distance = distance, .yaw_rad = 1.3F, .pitch_rad = 0.9F, .orthographic = orthographic});
        const io::Image picture = world.picture({&thing, 1});
        return double(std::count_if(picture.pixels.begin(), picture.pixels.end(),
                                    [](io::Rgba pixel) { return pixel.a != 0; }));
      };
      CHECK(covered(false) > 20);
      CHECK(covered(true) == doctest::Approx(covered(false)).epsilon(0.25));
    }
  }
}
