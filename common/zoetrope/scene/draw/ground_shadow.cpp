#include "zoetrope/scene/shadow.hpp"

namespace zoetrope::scene {

GroundShadow::GroundShadow(gl::Device& device, int side_px)
    : device_(device),
      map_(device, {.side_px = side_px, .cascades = 1}),
      outline_(device, {.width = side_px, .height = side_px, .depth = true}),
      program_(device, {"scene/screen.vert", "scene/outline.frag"}),
      quad_(device) {}

void GroundShadow::cast_outline(const View& from_sun, glm::vec3 through) {
  program_.set("u_outline", outline_.texture());
  program_.set("u_depth", 0.5F + 0.5F * (from_sun.clip_from_world * glm::vec4(through, 1)).z);
  device_.draw({.program = program_,
                .mesh = quad_.mesh(),
                .state = {.depth = gl::Depth::test_and_write},
                .primitive = gl::Primitive::triangle_strip,
                .count = gl::Quad::count});
}

}  // namespace zoetrope::scene
