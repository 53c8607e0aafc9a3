// A ShadowMap for casters that are drawn in colour. It takes their outline and not their depth, so everything
// behind the outline is dark from the sphere's sunny side on.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/scene/shadow_map.hpp"

namespace zoetrope::scene {

class GroundShadow {
 public:
  explicit GroundShadow(gl::Device& device, int side_px = 512);

  /// Covers the sphere. `draw_casters(view)` draws them as usual, with alpha 1.
  template <class Draw>
  void render(const Lighting& lighting, glm::vec3 centre, float radius, Draw draw_casters) {
    map_.draw({.environment = {lighting}}, centre, radius, [&](const Frame& from_sun) {
      {
        const gl::Pass pass(device_, {.target = &outline_, .clear_color = glm::vec4(0), .clear_depth = true});
        draw_casters(from_sun.view);
      }
      cast_outline(from_sun.view, centre + lighting.toward_sun * radius);
    });
  }

  /// Sets the uniforms of scene/shadow.glsl.
  void set_uniforms(const gl::Program& program) const { map_.set_uniforms(program, map_.origin_m_); }

  /// For a frame with this floating origin, in whose view's space render() was given the sphere.
  const ShadowMap& map_at(glm::dvec2 origin_m) const {
    map_.origin_m_ = origin_m;
    return map_;
  }

 private:
  void cast_outline(const View& from_sun, glm::vec3 through);

  gl::Device& device_;
  mutable ShadowMap map_;
  gl::Target outline_;
  gl::Program program_;
  gl::Quad quad_;
};

}  // namespace zoetrope::scene
