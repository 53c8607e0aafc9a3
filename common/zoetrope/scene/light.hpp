// The light and air of a scene: part of an Environment.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/gl/program.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::scene {

/// Colours are linear. The defaults are a clear day.
struct Lighting {
  glm::vec3 toward_sun{0.42F, 0.76F, 0.50F};  ///< Of unit length.
  glm::vec3 sun{0.82F, 0.76F, 0.66F};
  glm::vec3 from_above{0.36F, 0.42F, 0.52F};  ///< Ambient light on what faces up...
  glm::vec3 from_below{0.20F, 0.20F, 0.15F};  ///< ...and down.
  glm::vec3 zenith{0.13F, 0.33F, 0.75F};
  glm::vec3 horizon{0.68F, 0.78F, 0.86F};  ///< Also the colour of haze.
  float haze_distance = 1e18F;             ///< Where half of a colour has turned to haze.
};

/// Frame::set_uniforms, for a scene with this light and no clouds or shadows.
void set_scene(const gl::Program& program, const View& view, const Lighting& lighting);

}  // namespace zoetrope::scene
