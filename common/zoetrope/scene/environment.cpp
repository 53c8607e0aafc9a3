#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {

glm::vec2 along_heading(float heading_deg) {
  return {std::sin(glm::radians(heading_deg)), -std::cos(glm::radians(heading_deg))};
}

glm::vec3 toward_sky(float heading_deg, float elevation_deg) {
  const glm::vec2 level = along_heading(heading_deg) * std::cos(glm::radians(elevation_deg));
  return {level.x, std::sin(glm::radians(elevation_deg)), level.y};
}

void WindShift::turn(float from_deg, float to_deg, glm::dvec2 origin_m, double time_s) {
  gusts_m += in_wind_axes(from_deg, origin_m) - in_wind_axes(to_deg, origin_m);
  clouds_s += cloud_travel_s(from_deg, time_s) - cloud_travel_s(to_deg, time_s);
}

glm::dvec2 WindShift::in_wind_axes(float heading_deg, glm::dvec2 point_m) const {
  const glm::dvec2 along = along_heading(heading_deg);
  return gusts_m + glm::dvec2(glm::dot(point_m, along), glm::dot(point_m, {-along.y, along.x}));
}

glm::dvec2 WindShift::cloud_travel_s(float heading_deg, double time_s) const {
  return clouds_s + glm::dvec2(along_heading(heading_deg)) * time_s;
}

Environment golden_hour() {
  return {.lighting = {.toward_sun = toward_sky(17, 10),
                       .sun = {2.25F, 1.45F, 0.56F},
                       .from_above = {0.38F, 0.53F, 0.64F},
                       .from_below = {0.2F, 0.3F, 0.17F},
                       .zenith = {0.045F, 0.2F, 0.44F},
                       .horizon = {0.62F, 0.6F, 0.46F},
                       .haze_distance = 520},
          .clouds = {.cover = 0.38F}};
}

}  // namespace zoetrope::scene
