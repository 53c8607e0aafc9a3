#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "world.hpp"

using namespace zoetrope;
using namespace zoetrope::test;

namespace {

/// A ridge 25 m high that runs along z, with its crest at this x.
scene::Ground ridge_at(float x_m) {
  scene::Map heights(101, 101);
  for (int y = 0; y < heights.height; ++y) {
    for (int x = 0; x < heights.width; ++x)
      heights.at(x, y) = std::max(25 - 3 * std::abs(float(x - 50) - x_m), 0.0F);
  }
  return scene::ground_from_heights(heights, {-50, -50}, 1);
}

/// Casts the shadow of a giant of this kind, which is out of view: 1 puts it between the sun and the scene,
/// and -1 puts the scene between the sun and it.
void cast_giant(World& world, Thing kind, float side) {
  const glm::vec3 middle = 24 * side * world.frame.environment.lighting.toward_sun;
  vat::Character character{.scale = 8};
  character.stand(middle - glm::vec3(0, 16, 0));
  vat::CrowdRenderer crowd(world.gpu.device, world.bake);
  crowd.set_count(1);
  crowd.set(0, {&character, 1});
  const glm::mat4 placement =
      glm::scale(glm::translate(glm::mat4(1), middle - glm::vec3(0, 14, 0)), glm::vec3(16));
  scene::Terrain hill(world.gpu.device, ridge_at(20 * side));

  world.shadows.draw(world.frame, [&](const scene::Frame& pass) {
    if (kind == Thing::crowd) crowd.draw(pass);
    if (kind == Thing::creature) world.creature.draw(pass, world.tiger, {world.machine.posture(), placement});
    if (kind == Thing::terrain) hill.draw(pass);
  });
  world.frame.shadows = &world.shadows;
}

void cast_all(World& world) {
  world.shadows.draw(world.frame, [&](const scene::Frame& pass) {
    for (const Thing thing : things) world.draw(thing, pass);
  });
  world.frame.shadows = &world.shadows;
}

}  // namespace

TEST_CASE(
    "crowd, creature, blades and terrain are darkened by each caster and by a cloud, and never sunward") {
  World world;
  const io::Image sunny = world.picture();
  std::vector<std::vector<std::size_t>> pixels;
  pixels.reserve(things.size());
  for (const Thing thing : things) pixels.push_back(world.pixels_of(thing));
  const auto check_darker = [&](const io::Image& shaded) {
    for (std::size_t receiver = 0; receiver < things.size(); ++receiver) {
      CAPTURE(receiver);
      REQUIRE(pixels[receiver].size() > 500);
      CHECK(brightness(shaded, pixels[receiver]) < 0.9 * brightness(sunny, pixels[receiver]));
    }
  };

  for (const Thing caster : {Thing::crowd, Thing::creature, Thing::terrain}) {
    CAPTURE(caster);
    cast_giant(world, caster, 1);
    check_darker(world.picture());
    cast_giant(world, caster, -1);
    CHECK(difference(world.picture(), sunny, 2).share == 0);
  }
  world.frame.shadows = nullptr;
  world.frame.environment.clouds.cover = 1;
  check_darker(world.picture());
}

TEST_CASE("a shadow lies where the sun's rays put it, and its edge is soft") {
  World world;
  const vat::Bake box = baked([] {
    anim::Model model = cube();
    model.clips = {{"still", 1, {turning(0, {0, 1, 0}, {0, 0}, 1)}}};
    return model;
  }());
  vat::CrowdRenderer crowd(world.gpu.device, box);
  vat::Character character;
  character.stand({3, 1, 0});
  crowd.set_count(1);
  crowd.set(0, {&character, 1});
  world.look({.distance = 4, .pitch_rad = 1.5F, .orthographic = true});
  const std::array ground{Thing::terrain};
  const io::Image sunny = world.picture(ground);
  world.shadows.draw(world.frame, {}, 16, [&](const scene::Frame& pass) { crowd.draw(pass); });
  world.frame.shadows = &world.shadows;
  const io::Image shaded = world.picture(ground);

  const auto light_at = [&](float x, float z) {
    const glm::ivec2 pixel = world.frame.view.pixel_of({x, 0, z});
    return float(shaded.at(pixel.x, pixel.y).g) / float(sunny.at(pixel.x, pixel.y).g);
  };
  const float edge = 2 - 2 / std::tan(glm::radians(35.0F));
  CHECK(light_at(edge - 0.2F, 0) == 1);
  CHECK(light_at(1, 1.1F) == 1);
  const float umbra = light_at(edge + 0.25F, 0);
  CHECK(umbra < 0.8F);
  CHECK(light_at(1, 0.9F) < 0.8F);
  int between = 0;
  for (int step = -10; step <= 10; ++step) {
    const float light = light_at(1, 1 + 0.014F * float(step));
    between += int{light > umbra + 0.04F && light < 0.97F};
  }
  CHECK(between >= 2);
}

TEST_CASE("leaving out the casters whose shadows the camera cannot see changes no pixel") {
  World world;
  io::Random random(4);
  std::vector<vat::Character> characters(300, {.scale = 0.5F});
  for (vat::Character& one : characters) one.stand({random.uniform(-20, 20), 0, random.uniform(-20, 20)});
  world.crowd.set_count(characters.size());
  world.crowd.set(0, characters);
  world.shadows.to_m = 30;
  std::array<std::uint64_t, 2> triangles{};
  for (int round = 0; round < 8; ++round) {
    world.frame.environment.lighting.toward_sun =
        scene::toward_sky(random.uniform(0, 360), random.uniform(10, 70));
    world.frame.origin_m = {round % 2 * 3, 0};
    world.look({.distance = 7, .yaw_rad = random.uniform(0, 6), .pitch_rad = random.uniform(0.1F, 1)});
    const auto picture = [&](bool for_camera_alone) {
      world.gpu.device.reset_frame_counters();
      world.shadows.draw(world.frame, [&](scene::Frame pass) {
        pass.for_camera_alone &= for_camera_alone;
        world.draw(Thing::crowd, pass);
      });
      triangles[for_camera_alone ? 1 : 0] += world.gpu.device.counters().triangles;
      world.frame.shadows = &world.shadows;
      return world.picture(std::array{Thing::crowd, Thing::terrain});
    };
    CHECK(difference(picture(true), picture(false)).largest == 0);
  }
  CHECK(triangles[1] < triangles[0] * 9 / 10);
}

TEST_CASE("a character is about as bright whether its vertices or its pixels read the shadow map") {
  World world;
  for (const float heading_deg : {0.0F, 20.0F, 90.0F, 200.0F}) {
    world.frame.environment.lighting.toward_sun = scene::toward_sky(heading_deg, 25);
    cast_all(world);
    // The size at which it changes is in units of the pixel error.
    const auto picture = [&](float error_px) {
      return world.gpu.render(World::width, World::height, [&] {
        world.crowd.draw(world.frame, {.levels = false, .impostors = false, .error_px = error_px});
      });
    };
    const io::Image by_pixel = picture(0.01F);
    const io::Image by_vertex = picture(100);
    const std::vector<std::size_t> pixels = world.pixels_of(Thing::crowd);
    CHECK(brightness(by_vertex, pixels) == doctest::Approx(brightness(by_pixel, pixels)).epsilon(0.03));
  }
}

TEST_CASE("shadows stay still while the camera that they are drawn for moves and turns") {
  World world;
  const std::array solids{Thing::crowd, Thing::creature, Thing::terrain};
  const io::Image sunny = world.picture(solids);
  cast_all(world);
  const io::Image first = world.picture(solids);
  CHECK(difference(first, sunny).share > 0.01);
  for (const float step : {0.003F, 0.011F, 0.047F}) {
    scene::Orbit moved = world.orbit;
    moved.target += step;
    moved.yaw_rad += step / 10;
    world.look(moved);
    cast_all(world);
    world.look(world.orbit);
    CHECK(difference(world.picture(solids), first, 4).share < 0.001);
  }
}

TEST_CASE("100 km out, moving the floating origin changes nothing that is seen") {
  World world;
  world.frame.environment.clouds.cover = 0.5F;
  world.frame.origin_m = world.home_m = {100'000.25, -100'000.5};
  cast_all(world);
  const io::Image before = world.picture();
  world.frame = world.frame.about(world.home_m + glm::dvec2(37.3, -11.9));
  CHECK(difference(world.picture(), before).share < 0.002);
  cast_all(world);
  CHECK(difference(world.picture(), before).share < 0.002);
}
