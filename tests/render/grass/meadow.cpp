// The whole picture: scrolling, maps, the trail and shadows.
#include <glm/ext/matrix_transform.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/scene/shadow_map.hpp"

#include "stage.hpp"

using namespace zoetrope;
using namespace zoetrope::grass;

namespace {

constexpr scene::Orbit from_above{.distance = 8, .pitch_rad = 1.5F};

double brightness_about(const Stage& stage, const io::Image& picture, glm::vec3 point) {
  const glm::ivec2 pixel = stage.frame.view.pixel_of(point);
  return brightness(picture, pixel - 15, pixel + 15);
}

}  // namespace

TEST_CASE("scrolling the world is the same as moving the camera, across every wrap") {
  Stage stage;
  stage.settings = {{.blades = 40'000}};
  const glm::vec3 step(3.25F, 0, 2.5F);
  for (const Method method : {Method::classic, Method::tuned}) {
    // The origin, classic's square, the hills, the noises, and far out.
    for (const double wrap : {0.0, 50.0, 768.0, 7.0 * 256, 36.0 * 256, 100'000.0, 33'554'432.0}) {
      INFO("wrap at ", wrap, " m, method ", int(method));
      stage.frame = {.time_s = 36'000, .origin_m = glm::dvec2(wrap + 1)};
      stage.options.method = method;
      stage.look({.target = {0, 3, 0}, .distance = 3, .pitch_rad = 0.3F});
      const io::Image scrolled = stage.picture();

      const scene::View view = stage.frame.view;
      stage.frame.origin_m -= glm::dvec2(step.x, step.z);
      stage.frame.view =
          scene::make_view(glm::translate(view.view_from_world, -step), view.clip_from_view, view.size_px);
      CHECK(test::difference(scrolled, stage.picture()).share < 0.005);
    }
  }
}

TEST_CASE("a frame's step changes the picture as much after ten hours and 100 km as at the start") {
  Stage stage;
  const auto change = [&](double time_s, double away_m, double step_s) {
    stage.frame.time_s = time_s;
    stage.frame.origin_m = glm::dvec2(away_m);
    const io::Image before = stage.picture();
    stage.frame.time_s += step_s;
    stage.frame.origin_m.x += step_s;
    return test::difference(before, stage.picture()).mean;
  };
  // Steps far below what a float resolves there.
  const double at_start = change(0, 0, 0.0005);
  for (int step = 0; step < 4; ++step) {
    const double later = change(36'000 + 0.0005 * step, 100'000 + 0.0005 * step, 0.0005);
    CHECK(later > 0.5 * at_start);
    CHECK(later < 2 * at_start);
  }
}

TEST_CASE("every pixel is painted, with no crack in the ground") {
  Stage stage;
  stage.settings = {{}, {}, {.relief_m = 90}};
  stage.file.grass = false;
  for (int turn = 0; turn < 5; ++turn) {
    stage.frame.origin_m = glm::dvec2(131.7 * turn);
    stage.look({.distance = 70, .yaw_rad = float(turn), .pitch_rad = 0.75F});
    stage.settings.horizon = stage.settings.zenith = {1, 0, 1};  // What a crack would show.
    stage.settings.haze_m = 2000;
    int wrong = 0;
    for (const io::Rgba pixel : stage.picture().pixels)
      wrong += int{pixel.a != 255 || pixel.b > pixel.g + 40};
    CHECK(wrong == 0);
  }
}

TEST_CASE("no grass grows where the density map is black") {
  Stage stage;
  scene::Map map(64, 1, 1);
  std::fill_n(map.pixels.begin(), 32, 0.0F);
  stage.file.density_map.values = std::make_shared<scene::HeightMap>(map);
  stage.settings.map_size_m = 64;
  stage.options.overlay = Overlay::mask;
  stage.look(from_above);
  const io::Image mask = stage.picture();
  CHECK(brightness(mask, {0, 0}, {Stage::width / 3, Stage::height}) == 0);
  CHECK(brightness(mask, {2 * Stage::width / 3, 0}, {Stage::width, Stage::height}) > 80);
}

TEST_CASE("a trail parts the grass where it is, and recovers") {
  Stage stage;
  stage.frame.origin_m = {5000, 70};
  stage.look({.target = {0, 0.5F, 0}, .distance = 6, .pitch_rad = 0.45F});
  Trail trail;
  stage.options.trail = &trail;
  stage.frame.time_s = 2;
  const io::Image untouched = stage.picture();
  for (int step = 0; step <= 40; ++step) {
    trail.push({stage.frame.origin_m + glm::dvec2(std::sin(step * 0.1) - 1.8, step * 0.14 - 4), 0.75F},
               step * 0.05);
  }
  const io::Image parted = stage.picture();
  test::keep(parted, "grass-trail");
  CHECK(test::difference(untouched, parted).share > 0.05);
  CHECK(brightness(parted, {400, 0}, {480, 270}) ==
        doctest::Approx(brightness(untouched, {400, 0}, {480, 270})).epsilon(1e-3));

  stage.frame.time_s += trail.recovery_s;
  const io::Image recovered = stage.picture();
  trail.clear();
  CHECK(test::difference(recovered, stage.picture()).largest == 0);
}

TEST_CASE("ground, grass and a character's shader darken under the same clouds") {
  Stage stage;
  stage.look(from_above);
  gl::Device& device = stage.gpu.device;
  device.shaders().set("test/character.frag",
                       "#include \"scene/clouds.glsl\"\nout vec4 o_color;\nvoid main() { o_color = "
                       "vec4(cloud_light(vec3(0.0))); }");
  const gl::Program character(device, {"scene/screen.vert", "test/character.frag"});
  const gl::Quad quad(device);
  const auto on_character = [&] {
    stage.scene_frame().set_uniforms(character);
    const gl::Draw draw{
        .program = character, .mesh = quad.mesh(), .primitive = gl::Primitive::triangle_strip, .count = 4};
    return stage.gpu.render(1, 1, [&] { device.draw(draw); }).at(0, 0).r;
  };
  const auto dimming = [&] {
    const double clouded = brightness_about(stage, stage.picture(), {});
    const float cover = std::exchange(stage.settings.cloud_cover, 0.0F);
    const double clear = brightness_about(stage, stage.picture(), {});
    stage.settings.cloud_cover = cover;
    return clouded / clear;
  };

  for (const bool under_cloud : {false, true}) {
    while (stage.frame.time_s < 600 && (under_cloud ? on_character() > 84 : on_character() < 255))
      stage.frame.time_s += 3;
    REQUIRE(stage.frame.time_s < 600);
    for (const bool grass : {false, true}) {
      stage.file.grass = grass;
      CHECK((under_cloud ? dimming() < 0.9 : dimming() > 0.98));
    }
  }
}

TEST_CASE("a cast shadow falls on ground and blades") {
  Stage stage;
  stage.settings.cloud_cover = 0;
  stage.settings.sun_elevation_deg = 80;
  stage.look(from_above);
  gl::Device& device = stage.gpu.device;
  device.shaders().set("test/lid.vert",
                       "layout(location = 0) in vec2 a_corner;\nvoid main() { gl_Position = vec4(a_corner * "
                       "2.0 - 1.0, -0.99, 1.0); }");
  device.shaders().set("test/lid.frag", "void main() {}");
  const gl::Program lid(device, {"test/lid.vert", "test/lid.frag"});
  const gl::Quad quad(device);
  scene::ShadowMap shadow(device, {.side_px = 64, .cascades = 1});
  shadow.draw(stage.scene_frame(), {-2, 0, 0}, 1.2F, [&](const scene::Frame& /*pass*/) {
    device.draw({.program = lid,
                 .mesh = quad.mesh(),
                 .state = {.depth = gl::Depth::test_and_write},
                 .primitive = gl::Primitive::triangle_strip,
                 .count = gl::Quad::count});
  });

  for (const bool grass : {false, true}) {
    stage.file.grass = grass;
    stage.frame.shadows = nullptr;
    const io::Image sunlit = stage.picture();
    stage.frame.shadows = &shadow;
    const io::Image shaded = stage.picture();
    CHECK(brightness_about(stage, shaded, {-2, 0, 0}) < 0.8 * brightness_about(stage, sunlit, {-2, 0, 0}));
    CHECK(brightness_about(stage, shaded, {2, 0, 0}) > 0.95 * brightness_about(stage, sunlit, {2, 0, 0}));
  }
}
