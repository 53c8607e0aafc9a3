// Squares of the world's grid, for the quadtrees that choose terrain patches and grass tiles. No GL.
#pragma once

#include "zoetrope/io/box.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::scene {

/// In the view's space.
struct Square {
  glm::vec2 corner_m{};
  float size_m = 0;

  Square quarter(int index) const {
    return {corner_m + size_m / 2 * glm::vec2(index % 2, index / 2), size_m / 2};
  }

  /// Seen from above.
  float distance_to(glm::vec3 point) const {
    const glm::vec2 level(point.x, point.z);
    return glm::distance(level, glm::clamp(level, corner_m, corner_m + size_m));
  }

  /// Holds the ground on it. Empty beyond the ground's end.
  io::Box3 box(const Ground& ground, glm::dvec2 origin_m) const {
    const glm::vec2 end = corner_m + size_m;
    const glm::vec4 extent = ground.extent(origin_m);
    if (end.x < extent.x || end.y < extent.y || corner_m.x > extent.z || corner_m.y > extent.w) return {};
    const glm::vec2 range = ground.height_range(origin_m + glm::dvec2(corner_m), size_m);
    return {{corner_m.x, range[0], corner_m.y}, {end.x, range[1], end.y}};
  }
};

/// Visits the squares of the world's grid of `size_m` that come within `reach_m` of `centre`.
template <class Visit>
void each_square(glm::dvec2 origin_m, glm::vec3 centre, float size_m, float reach_m, Visit visit) {
  const glm::dvec2 first =
      glm::floor((origin_m + glm::dvec2(centre.x, centre.z) - double{reach_m}) / double{size_m});
  const int count = static_cast<int>(2 * reach_m / size_m) + 2;
  for (int z = 0; z < count; ++z) {
    for (int x = 0; x < count; ++x) {
      const Square square{(first + glm::dvec2(x, z)) * double{size_m} - origin_m, size_m};
      if (square.distance_to(centre) < reach_m) visit(square);
    }
  }
}

}  // namespace zoetrope::scene
