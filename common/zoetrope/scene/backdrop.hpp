// A sky over an endless level ground, drawn behind whatever is already in the depth buffer.
#pragma once

#include "zoetrope/scene/shadow.hpp"

namespace zoetrope::scene {

struct BackdropLook {
  glm::vec3 ground{0.17F, 0.26F, 0.09F};  ///< Linear, like the colour that patches it.
  glm::vec3 patches{0.26F, 0.32F, 0.11F};
  float ground_y = 0;
  float patch_size = 4;
  float night = 0;  ///< At 1 there are stars and a moon.
  glm::vec3 toward_moon{0, 0.3F, -0.954F};
};

class Backdrop {
 public:
  explicit Backdrop(gl::Device& device);

  /// Draw it last: it fills only what is still at the far plane. `shadow` may be null.
  void draw(const View& view, const Lighting& lighting, const BackdropLook& look, const GroundShadow* shadow);

 private:
  gl::Device& device_;
  gl::Program sky_;
  gl::Program ground_;
  gl::Quad quad_;
  gl::Texture noise_;
  gl::Texture no_shadow_;
};

}  // namespace zoetrope::scene
