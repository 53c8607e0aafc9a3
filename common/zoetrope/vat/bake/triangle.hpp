// The little triangle geometry that LODs need.
#pragma once

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace zoetrope::vat {

struct Triangle {
  glm::vec3 a, b, c;

  glm::vec3 centre() const { return (a + b + c) / 3.0F; }

  float area() const { return glm::length(glm::cross(b - a, c - a)) / 2; }

  /// Zero for a triangle without area.
  glm::vec3 normal() const {
    const glm::vec3 across = glm::cross(b - a, c - a);
    return across / std::max(glm::length(across), 1e-30F);
  }

  float distance_to(glm::vec3 point) const {
    const glm::vec3 up = normal();
    const auto inside = [&](glm::vec3 from, glm::vec3 to) {
      return glm::dot(glm::cross(to - from, point - from), up) > 0;
    };
    if (inside(a, b) && inside(b, c) && inside(c, a)) return std::abs(glm::dot(point - a, up));
    const auto to_edge = [&](glm::vec3 from, glm::vec3 to) {
      const glm::vec3 edge = to - from;
      const float along = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-30F);
      return glm::distance(point, from + edge * std::clamp(along, 0.0F, 1.0F));
    };
    return std::min({to_edge(a, b), to_edge(b, c), to_edge(c, a)});
  }
};

}  // namespace zoetrope::vat
