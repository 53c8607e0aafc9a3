// Cloud shadow, shared by ground, grass and characters through shaders/scene/clouds.glsl.
#pragma once

#include <glm/vec2.hpp>

#include "zoetrope/gl/program.hpp"

namespace zoetrope::scene {

struct Clouds {
  float cover = 0.4F;      ///< From a clear sky at 0 to overcast at 1.
  float darkness = 0.68F;  ///< The share of sunlight that a cloud stops.
  float size_m = 36;
  glm::vec2 velocity_m_s{4, 1};  ///< Along x and z.
};

/// Where a point falls in the lattice of shaders/scene/noise.glsl, for cells of `cell_m`. The lattice
/// repeats, so the result is small and keeps its precision as a float however far out the point is.
glm::vec2 noise_offset(glm::dvec2 point_m, double cell_m);

/// Sets the uniforms of scene/clouds.glsl. `scroll_m` is the world's x and z at the origin of what is drawn.
void set_clouds(const gl::Program& program, const Clouds& clouds, glm::dvec2 scroll_m, double time_s);

}  // namespace zoetrope::scene
