// The little triangle geometry that LODs, exports and picking need.
#pragma once

#include <algorithm>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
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

  glm::vec3 at(glm::vec3 barycentric) const {
    return a * barycentric.x + b * barycentric.y + c * barycentric.z;
  }

  /// The barycentric coordinates of its point nearest to this one.
  glm::vec3 nearest(glm::vec3 point) const {
    const glm::vec3 ab = b - a;
    const glm::vec3 ac = c - a;
    const glm::vec3 ap = point - a;
    const glm::vec3 across = glm::cross(ab, ac);
    const float size = glm::dot(across, across);
    const float u = glm::dot(glm::cross(ap, ac), across);
    const float v = glm::dot(glm::cross(ab, ap), across);
    if (u > 0 && v > 0 && u + v < size) return {1 - (u + v) / size, u / size, v / size};

    const auto on_edge = [](glm::vec3 edge, glm::vec3 to_point) {
      const float along =
          std::clamp(glm::dot(to_point, edge) / std::max(glm::dot(edge, edge), 1e-30F), 0.0F, 1.0F);
      const glm::vec3 gap = to_point - edge * along;
      return glm::vec2(along, glm::dot(gap, gap));
    };
    const glm::vec2 first = on_edge(ab, ap);
    const glm::vec2 second = on_edge(ac, ap);
    const glm::vec2 third = on_edge(c - b, point - b);
    if (third.y < std::min(first.y, second.y)) return {0, 1 - third.x, third.x};
    return first.y < second.y ? glm::vec3(1 - first.x, first.x, 0) : glm::vec3(1 - second.x, 0, second.x);
  }

  /// How far along a ray it is met, from either side; negative if it is not.
  float distance_along(glm::vec3 origin, glm::vec3 direction) const {
    const glm::vec3 across = glm::cross(b - a, c - a);
    const glm::vec3 swept = glm::cross(origin - a, direction);
    const glm::vec3 solved =
        glm::vec3(glm::dot(c - a, swept), -glm::dot(b - a, swept), glm::dot(origin - a, across)) /
        -glm::dot(direction, across);
    return solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 ? solved.z : -1;
  }

  float distance_to(glm::vec3 point) const { return glm::distance(point, at(nearest(point))); }
};

}  // namespace zoetrope::vat
