// Where to start on ground that has an edge.
#pragma once

#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

struct Viewpoint {
  glm::dvec2 position_m{};
  float yaw_rad = 0;
};

/// Gentle ground, and the way from it in which most land is in sight.
Viewpoint best_viewpoint(const scene::Ground& ground);

}  // namespace zoetrope::grass
