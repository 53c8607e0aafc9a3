// What a camera can see, for culling.
#pragma once

#include <array>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace zoetrope::scene {

class Frustum {
 public:
  explicit Frustum(const glm::mat4& clip_from_world) {
    const glm::mat4 rows = glm::transpose(clip_from_world);
    for (int axis = 0; axis < 3; ++axis) {
      planes_[2 * axis] = rows[3] + rows[axis];
      planes_[2 * axis + 1] = rows[3] - rows[axis];
    }
  }

  /// False only if none of the box is in view; it may be true for a box just outside a corner.
  bool may_see(glm::vec3 box_min, glm::vec3 box_max) const {
    for (const glm::vec4& plane : planes_) {
      const glm::vec3 inmost(plane.x > 0 ? box_max.x : box_min.x, plane.y > 0 ? box_max.y : box_min.y,
                             plane.z > 0 ? box_max.z : box_min.z);
      if (glm::dot(glm::vec3(plane), inmost) + plane.w < 0) return false;
    }
    return true;
  }

 private:
  std::array<glm::vec4, 6> planes_{};
};

}  // namespace zoetrope::scene
