#include "zoetrope/grass/settings.hpp"

#include <array>
#include <cmath>

#include <glm/trigonometric.hpp>

namespace zoetrope::grass {

glm::vec2 along_heading(float heading_deg) {
  return {std::sin(glm::radians(heading_deg)), -std::cos(glm::radians(heading_deg))};
}

scene::Lighting Settings::lighting() const {
  const float elevation = glm::radians(sun_elevation_deg);
  const glm::vec2 level = along_heading(sun_heading_deg) * std::cos(elevation);
  return {.toward_sun = {level.x, std::sin(elevation), level.y},
          .sun = sun,
          .from_above = ambient,
          .from_below = (lush + dry) * (ambient + sun * std::sin(elevation)) * 0.5F + ambient * 0.2F,
          .zenith = zenith,
          .horizon = horizon,
          .haze_distance = haze_m};
}

std::span<const Preset> presets() {
  static const std::array all{Preset{"golden", "Golden hour", {}}};
  return all;
}

}  // namespace zoetrope::grass
