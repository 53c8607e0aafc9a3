// Soft shadows on the ground: the casters' outline as the sun sees it, blurred. It needs no depth compare,
// since the ground is under everything.
#pragma once

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/scene/light.hpp"

namespace zoetrope::scene {

class GroundShadow {
 public:
  explicit GroundShadow(gl::Device& device, int side_px = 512);

  /// Covers the sphere. `draw_casters(view)` draws them as usual, with alpha 1.
  template <class Draw>
  void render(const Lighting& lighting, glm::vec3 centre, float radius, Draw draw_casters) {
    aim(lighting, centre, radius);
    {
      const gl::Pass pass(device_, {.target = &outline_, .clear_color = glm::vec4(0), .clear_depth = true});
      draw_casters(view_);
    }
    blur();
  }

  /// Sets the uniforms of scene/shadow.glsl.
  void set_uniforms(const gl::Program& program) const;

 private:
  void aim(const Lighting& lighting, glm::vec3 centre, float radius);
  void blur();

  gl::Device& device_;
  gl::Target outline_;
  gl::Target blurred_;
  gl::Program blur_;
  gl::Quad quad_;
  View view_;
};

}  // namespace zoetrope::scene
