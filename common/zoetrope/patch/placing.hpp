// Where a copy's pixels are in the world.
#pragma once

#include <cmath>

#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch {

/// From the picture's pixels to the way from the copy's position. `own_pivot` is its frame's.
inline glm::mat3 from_picture(const Instance& instance, glm::vec2 own_pivot, float zoom = 1,
                              float clockwise_rad = 0) {
  const float angle_rad = instance.clockwise_rad + clockwise_rad;
  const glm::vec2 across = glm::vec2(std::cos(angle_rad), std::sin(angle_rad)) * zoom;
  const glm::mat2 axes(across * instance.scale.x, glm::vec2(-across.y, across.x) * instance.scale.y);
  const glm::vec2 pivot = std::isnan(instance.pivot.x) ? own_pivot : instance.pivot;
  return {glm::vec3(axes[0], 0), glm::vec3(axes[1], 0), glm::vec3(axes * -pivot, 1)};
}

/// Of a part of the picture, in the order of scene::Cutout.
inline std::array<glm::dvec2, 4> corners_of(const io::Rect& part, const Instance& instance,
                                            glm::vec2 own_pivot) {
  const glm::mat3 transform = from_picture(instance, own_pivot);
  const auto at = [&](int x, int y) {
    return instance.position + glm::dvec2(transform * glm::vec3(x, y, 1));
  };
  return {at(part.x, part.y), at(part.right(), part.y), at(part.x, part.bottom()),
          at(part.right(), part.bottom())};
}

inline io::Box<2, double> box_round(const std::array<glm::dvec2, 4>& corners) {
  io::Box<2, double> box;
  for (const glm::dvec2 corner : corners) box.add(corner);
  return box;
}

}  // namespace zoetrope::patch
