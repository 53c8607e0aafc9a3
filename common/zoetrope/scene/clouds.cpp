#include "zoetrope/scene/clouds.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace zoetrope::scene {

glm::vec2 noise_offset(glm::dvec2 point_m, double cell_m) {
  constexpr double period_cells = 256;
  return glm::mod(point_m / cell_m, period_cells);
}

void set_clouds(const gl::Program& program, const Clouds& clouds, glm::dvec2 scroll_m, double time_s) {
  const glm::dvec2 under_cloud = scroll_m - glm::dvec2(clouds.velocity_m_s) * time_s;
  program.set("u_cloud_place", glm::vec3(noise_offset(under_cloud, clouds.size_m), 1 / clouds.size_m));
  program.set("u_cloud_cover", clouds.cover);
  program.set("u_cloud_darkness", clouds.darkness);
}

}  // namespace zoetrope::scene
