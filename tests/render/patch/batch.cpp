#include "zoetrope/patch/batch.hpp"

#include <doctest/doctest.h>

#include "support/animations.hpp"
#include "support/gpu.hpp"

using namespace zoetrope;
using namespace zoetrope::patch;

TEST_CASE("a batch draws what whole frames draw one by one") {
  constexpr int side = 200;
  test::Gpu gpu;
  io::Random random(1);
  const auto animation = test::load(test::random_frames(96, 80, 8, random));
  const Sprite whole(gpu.device, Packer(animation, Layout::whole).result());

  Batch batch(gpu.device);

  for (const bool borderless : {false, true}) {
    const Sprite cells(gpu.device, Packer(animation, Layout::cells, {.borderless = borderless}).result());
    REQUIRE(cells.layout() == Layout::cells);
    for (const double zoom : {1.4, 0.5, 0.35}) {
      const scene::Camera2D camera{{1e9, -5}, glm::dvec2(side / 2.0), zoom};
      std::vector<Instance> instances(12);
      for (Instance& one : instances) {
        one = {.frame = random.integer(0, 7),
               .position = camera.point_at({random.uniform(0, side), random.uniform(0, side)}),
               .pivot = {48, 70},
               .scale = {random.integer(0, 1) * 2 - 1, 1},
               .clockwise_rad = random.uniform(-3, 3),
               .color = glm::vec4(random.uniform(), 1, random.uniform(), 1) * random.uniform(0.5F, 1)};
      }
      const io::Image together =
          gpu.render(side, side, [&] { batch.draw(cells, instances, camera, glm::vec2(side)); });
      const io::Image apart =
          gpu.render(side, side, [&] { batch.draw(whole, instances, camera, glm::vec2(side)); });
      CAPTURE(zoom);
      CHECK(test::difference(apart, io::Image(side, side)).share > 0.05);
      CHECK(test::difference(together, apart, 6).share < 0.002);
    }
  }
}
