#include "zoetrope/scene/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "zoetrope/io/random.hpp"

namespace zoetrope::scene {
namespace {

constexpr int noise_side = 256;

/// Several octaves of value noise that tile, so that the ground needs one fetch for all of them.
std::vector<std::uint8_t> tiling_noise() {
  const auto octave = [](int cells, int x, int y) {
    const glm::vec2 at = glm::vec2(x, y) * static_cast<float>(cells) / static_cast<float>(noise_side);
    const glm::ivec2 cell = at;
    const glm::vec2 ease = glm::smoothstep(0.0F, 1.0F, glm::fract(at));
    const auto corner = [&](int dx, int dy) {
      return io::Random(cells, (cell.x + dx) % cells, (cell.y + dy) % cells).uniform();
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x),
                    glm::mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
  };
  std::vector<std::uint8_t> values;
  for (int y = 0; y < noise_side; ++y) {
    for (int x = 0; x < noise_side; ++x) {
      const float sum = 0.48F * octave(8, x, y) + 0.3F * octave(19, x, y) + 0.22F * octave(64, x, y);
      values.push_back(static_cast<std::uint8_t>(255 * sum));
    }
  }
  return values;
}

}  // namespace

Backdrop::Backdrop(gl::Device& device)
    : device_(device),
      sky_(device, {"scene/screen.vert", "scene/sky.frag"}),
      ground_(device, {"scene/screen.vert", "scene/ground.frag"}),
      quad_(device),
      noise_(device, {.width = noise_side,
                      .height = noise_side,
                      .format = gl::Format::r8,
                      .sampling = gl::smooth_repeat,
                      .contents = tiling_noise()}),
      no_shadow_(device, {.format = gl::Format::r8, .contents = std::array<std::uint8_t, 1>{}}) {}

void Backdrop::draw(const View& view, const Lighting& lighting, const BackdropLook& look,
                    const GroundShadow* shadow) {
  // A ray's direction is linear across the picture: x and y in clip space, and 1, times this.
  const glm::mat4& projection = view.clip_from_view;
  const glm::mat3 ray_from_clip =
      glm::transpose(glm::mat3(view.view_from_world)) *
      glm::mat3({1 / projection[0][0], 0, 0}, {0, 1 / projection[1][1], 0},
                {projection[2][0] / projection[0][0], projection[2][1] / projection[1][1], -1});

  // The camera does not roll, so the horizon is a row, and each half runs only its own shader.
  const gl::Rect area = device_.viewport();
  const float horizon = std::clamp(0.5F - 0.5F * ray_from_clip[2].y / ray_from_clip[1].y, 0.0F, 1.0F);
  const int rows =
      view.eye.y > look.ground_y ? static_cast<int>(horizon * static_cast<float>(area.height)) : 0;
  const auto fill = [&](const gl::Program& program, const gl::Rect& part) {
    set_scene(program, view, lighting);
    program.set("u_ray_from_clip", ray_from_clip);
    device_.draw({.program = program,
                  .mesh = quad_.mesh(),
                  .state = {.depth = gl::Depth::test, .scissor = part},
                  .primitive = gl::Primitive::triangle_strip,
                  .count = part.height > 0 ? gl::Quad::count : 0});
  };

  sky_.set("u_night", look.night);
  sky_.set("u_toward_moon", look.toward_moon);
  fill(sky_, {area.x, area.y + rows, area.width, area.height - rows});

  ground_.set("u_ground", look.ground);
  ground_.set("u_patches", look.patches);
  ground_.set("u_ground_y", look.ground_y);
  ground_.set("u_patch_size", look.patch_size);
  ground_.set("u_noise", noise_);
  ground_.set("u_shadow", no_shadow_);
  ground_.set("u_shadow_from_world", glm::mat4(1));
  if (shadow != nullptr) shadow->set_uniforms(ground_);
  fill(ground_, {area.x, area.y, area.width, rows});
}

}  // namespace zoetrope::scene
