#include "zoetrope/rig/draw/renderer.hpp"

#include "zoetrope/io/random.hpp"
#include "zoetrope/rig/creature.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/scene/frame.hpp"

#include "support/gpu.hpp"
#include "support/rigs.hpp"

namespace zoetrope::rig {
namespace {

TEST_CASE("each shader's product equals the CPU's, on the smallest device") {
  test::Gpu gpu({.minimum_limits = true});
  Rig chain = test::random_rig(256, 3);
  for (int part = 0; part < 256; ++part) chain.parts[part].parent = part - 1;
  for (const Rig& rig : {test::built_in_rig(), test::random_rig(200, 2), chain}) {
    const Skin skin = build_skin(rig);
    Posture posture(rig);
    sample(rig, rig.clips[0], 0.9F, Blending::curves, posture);
    std::vector<glm::mat4> world(rig.parts.size());
    compose(rig, posture, world);
    const std::vector<glm::vec3> expected = posed_positions(skin, world);
    for (const Method method : {Method::classic, Method::tuned}) {
      const std::vector<glm::vec3> placed = Renderer(gpu.device, method, skin).read_positions(rig, posture);
      REQUIRE(placed.size() == expected.size());
      float worst = 0;
      for (std::size_t i = 0; i < placed.size(); ++i)
        worst = std::max(worst, glm::distance(placed[i], expected[i]));
      CHECK(worst < 1e-5F * bounds(rig, world).diagonal());
    }
  }
}

TEST_CASE("both methods draw the same striped tiger, in one call") {
  test::Gpu gpu;
  const Rig rig = test::built_in_rig();
  const Skin skin = build_skin(rig);
  Posture posture(rig);
  sample(rig, rig.clips[find(rig.clips, "run")], 0.2F, Blending::curves, posture);
  const scene::View view =
      scene::Orbit{.target = {0, 0.7F, 0}, .distance = 3, .yaw_rad = 0.9F}.view({320, 240}, 0.1F, 50);
  const auto picture = [&](Method method) {
    Renderer renderer(gpu.device, method, skin);
    return gpu.render(320, 240, [&] {
      gpu.device.reset_frame_counters();
      renderer.draw({.view = view}, rig, {posture});
      CHECK(gpu.device.counters().draw_calls == 1);
    });
  };
  const io::Image tuned = picture(Method::tuned);
  test::keep(tuned, "tiger.png");
  CHECK(test::difference(tuned, picture(Method::classic)).share < 0.001);

  int orange = 0;
  int dark = 0;
  for (const io::Rgba& pixel : tuned.pixels) {
    orange += int{pixel.r > 150 && pixel.b < 70};
    dark += int{pixel.a == 255 && pixel.r < 80};
  }
  CHECK(orange > 5000);
  CHECK(dark > 1000);
}

TEST_CASE("a Creature is drawn where it has walked to") {
  test::Gpu gpu;
  Creature tiger(gpu.device, load(test::source("assets/tiger/tiger.json")));
  const auto orange_in = [&](glm::dvec2 origin_m) {
    const scene::View view = scene::Orbit{.target = {0, 0.7F, 0}, .distance = 4}.view({160, 120}, 0.1F, 50);
    const io::Image picture = gpu.render(160, 120, [&] { tiger.draw({.view = view, .origin_m = origin_m}); });
    return std::count_if(picture.pixels.begin(), picture.pixels.end(),
                         [](io::Rgba pixel) { return pixel.r > pixel.b + 60; });
  };
  tiger.walker().steer({3, 0});
  tiger.walker().advance(6, {});
  CHECK(orange_in({0, 0}) == 0);
  CHECK(orange_in(tiger.walker().position_m) > 500);
  Creature moved = std::move(tiger);
  Rig blue = moved.rig();
  for (Part& part : blue.parts) part.color = {0, 0, 255, 255};
  moved.set_rig(blue);
  tiger = std::move(moved);
  tiger.walker().advance(0, {});
  CHECK(tiger.walker().position_m.x > 5);
  CHECK(orange_in(tiger.walker().position_m) < 100);

  CHECK_THROWS_WITH(tiger.play("fly"), "tiger: has no state named \"fly\"");
}

TEST_CASE("a clone looks like its original, takes no GPU memory, and keeps its rig when that one's changes") {
  test::Gpu gpu;
  Creature tiger(gpu.device, load(test::source("assets/tiger/tiger.json")));
  const scene::Frame frame{scene::Orbit{.target = {0, 0.7F, 0}, .distance = 4}.view({160, 120}, 0.1F, 50)};
  const auto picture_of = [&](Creature& one) { return gpu.render(160, 120, [&] { one.draw(frame); }); };
  const io::Image original = picture_of(tiger);
  const std::uint64_t bytes = gpu.device.counters().gpu_bytes;
  Creature clone = tiger.clone();
  CHECK(test::difference(picture_of(clone), original).largest == 0);
  CHECK(gpu.device.counters().gpu_bytes == bytes);

  Rig blue = tiger.rig();
  for (Part& part : blue.parts) part.color = {0, 0, 255, 255};
  tiger.set_rig(blue);
  CHECK(test::difference(picture_of(tiger), original).share > 0.02);
  CHECK(test::difference(picture_of(clone), original).largest == 0);
}

TEST_CASE("a creature is culled only when none of it shows") {
  test::Gpu gpu;
  Creature tiger(gpu.device, load(test::source("assets/tiger/tiger.json")));
  Creature unculled(gpu.device, tiger.rig());
  io::Random random(2);
  int culled = 0;
  for (int round = 0; round < 100; ++round) {
    const scene::Orbit orbit{.target = {random.uniform(-4, 4), random.uniform(-2, 3), random.uniform(-4, 4)},
                             .distance = 4,
                             .yaw_rad = random.uniform(0, 6)};
    const scene::Frame frame{orbit.view({64, 48}, 0.1F, 50)};
    gpu.device.reset_frame_counters();
    gpu.render(64, 48, [&] { tiger.draw(frame); });
    if (gpu.device.counters().triangles > 0) continue;
    ++culled;
    const io::Image all = gpu.render(64, 48, [&] { unculled.draw(frame, {.method = Method::classic}); });
    CHECK(test::difference(all, io::Image(64, 48)).largest == 0);
  }
  CHECK(culled > 10);
  CHECK(culled < 90);
}

}  // namespace
}  // namespace zoetrope::rig
