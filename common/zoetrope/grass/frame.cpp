#include "zoetrope/grass/frame.hpp"

#include <glm/geometric.hpp>

namespace zoetrope::grass {

void WindShift::turn(float from_deg, float to_deg, glm::dvec2 scroll_m, double time_s) {
  gusts_m += in_wind_axes(from_deg, scroll_m) - in_wind_axes(to_deg, scroll_m);
  clouds_s += cloud_travel_s(from_deg, time_s) - cloud_travel_s(to_deg, time_s);
}

glm::dvec2 WindShift::in_wind_axes(float heading_deg, glm::dvec2 point_m) const {
  const glm::dvec2 along = along_heading(heading_deg);
  return gusts_m + glm::dvec2(glm::dot(point_m, along), glm::dot(point_m, {-along.y, along.x}));
}

glm::dvec2 WindShift::cloud_travel_s(float heading_deg, double time_s) const {
  return clouds_s + glm::dvec2(along_heading(heading_deg)) * time_s;
}

}  // namespace zoetrope::grass
