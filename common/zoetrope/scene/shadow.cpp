#include "zoetrope/scene/shadow.hpp"

#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace zoetrope::scene {

GroundShadow::GroundShadow(gl::Device& device, int side_px)
    : device_(device),
      outline_(device, {.width = side_px, .height = side_px, .depth = true}),
      blurred_(device, {.width = side_px, .height = side_px, .format = gl::Format::r8}),
      blur_(device, {"scene/screen.vert", "scene/blur.frag"}),
      quad_(device) {}

void GroundShadow::aim(const Lighting& lighting, glm::vec3 centre, float radius) {
  // A far perspective camera, so that renderers need no second kind of projection.
  constexpr float radii_away = 50;
  const float distance = radii_away * radius;
  const glm::vec3 up = std::abs(lighting.toward_sun.y) < 0.99F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
  view_ = make_view(
      glm::lookAt(centre + lighting.toward_sun * distance, centre, up),
      glm::perspective(2 * std::atan(1 / radii_away), 1.0F, distance - 4 * radius, distance + 4 * radius),
      glm::vec2(static_cast<float>(outline_.width())));
}

void GroundShadow::blur() {
  const gl::Pass pass(device_, {.target = &blurred_});
  blur_.set("u_outline", outline_.texture());
  blur_.set("u_texel", 1 / static_cast<float>(outline_.width()));
  device_.draw({.program = blur_,
                .mesh = quad_.mesh(),
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count});
}

void GroundShadow::set_uniforms(const gl::Program& program) const {
  program.set("u_shadow", blurred_.texture());
  program.set("u_shadow_from_world", view_.clip_from_world);
}

}  // namespace zoetrope::scene
