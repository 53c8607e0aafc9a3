#include "viewpoint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace zoetrope::grass {

namespace {

constexpr double eye_height_m = 2;

/// Along one line of sight: the share of the ground's longer side that is land in view, with more for land
/// that is near, since that fills most of the picture.
double land_in_sight(const scene::Ground& ground, glm::dvec2 from_m, double yaw_rad) {
  constexpr int steps = 24;
  const glm::dvec2 way =
      glm::dvec2(-std::sin(yaw_rad), -std::cos(yaw_rad)) * std::max(ground.size_m.x, ground.size_m.y);
  const double eye_m = ground.height_at(from_m) + eye_height_m;
  double horizon = -std::numeric_limits<double>::max();
  double seen = 0;
  for (int step = 1; step <= steps; ++step) {
    const glm::dvec2 offset_m = way * std::pow(static_cast<double>(step) / steps, 2);
    if (!ground.exists_at(from_m + offset_m)) continue;
    const double slope = (ground.height_at(from_m + offset_m) - eye_m) / glm::length(offset_m);
    // The picture holds slopes within about a third.
    if (slope >= horizon && std::abs(slope) < 0.35) seen += 1.0 / steps;
    horizon = std::max(horizon, slope);
  }
  // Under the horizon and beyond the edge, there is nothing to see.
  return seen + std::clamp(horizon, -0.4, 0.0);
}

}  // namespace

Viewpoint best_viewpoint(const scene::Ground& ground) {
  constexpr int places = 12;  // Each way from the middle.
  constexpr int yaws = 16;
  constexpr double turn_rad = 2 * std::numbers::pi / yaws;
  constexpr double behind_m = 6;
  Viewpoint best{ground.centre_m};
  if (std::max(ground.size_m.x, ground.size_m.y) < 2 * behind_m) return best;  // It is seen from outside.
  double best_score = std::numeric_limits<double>::lowest();
  for (int z = -places; z <= places; ++z) {
    for (int x = -places; x <= places; ++x) {
      const glm::dvec2 point_m = ground.centre_m + glm::dvec2(x, z) / (2.0 * places + 1) * ground.size_m;
      if (!ground.exists_at(point_m)) continue;
      std::array<double, yaws> sights{};
      for (int yaw = 0; yaw < yaws; ++yaw) sights[yaw] = land_in_sight(ground, point_m, yaw * turn_rad);
      for (int yaw = 0; yaw < yaws; ++yaw) {
        const double yaw_rad = std::remainder(yaw * turn_rad, 2 * std::numbers::pi);
        const glm::dvec2 eye_m = point_m + glm::dvec2(std::sin(yaw_rad), std::cos(yaw_rad)) * behind_m;
        const double steepness =
            2 - ground.normal_at(point_m).y - (ground.exists_at(eye_m) ? ground.normal_at(eye_m).y : 0.8);
        // The presets' sun is best seen along -z.
        const double score = sights[(yaw + yaws - 1) % yaws] + sights[yaw] + sights[(yaw + 1) % yaws] -
                             4 * steepness + 0.1 * std::cos(yaw_rad);
        if (score <= best_score) continue;
        best_score = score;
        best = {point_m, static_cast<float>(yaw_rad)};
      }
    }
  }
  return best;
}

}  // namespace zoetrope::grass
