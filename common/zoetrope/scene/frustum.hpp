// What a camera can see, for culling.
#pragma once

#include <algorithm>
#include <array>

#include <glm/common.hpp>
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
    for (glm::vec4& plane : planes_) plane /= glm::length(glm::vec3(plane));
  }

  /// How far outside the view a box is, at least. It may be 0 for a box just outside a corner.
  float outside(glm::vec3 box_min, glm::vec3 box_max) const {
    float farthest = 0;
    for (const glm::vec4& plane : planes_) {
      const glm::vec3 inmost = glm::mix(box_min, box_max, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
      farthest = std::max(farthest, -glm::dot(plane, glm::vec4(inmost, 1)));
    }
    return farthest;
  }

  bool may_see(glm::vec3 box_min, glm::vec3 box_max) const { return outside(box_min, box_max) == 0; }

  bool may_see(glm::vec3 centre, float radius) const {
    return std::all_of(planes_.begin(), planes_.end(), [&](const glm::vec4& plane) {
      return glm::dot(plane, glm::vec4(centre, 1)) >= -radius;
    });
  }

  /// Holds all that can cast a shadow into this one, or within `margin` of it.
  Frustum toward_casters(glm::vec3 toward_sun, float margin) const {
    Frustum casters = *this;
    for (glm::vec4& plane : casters.planes_)
      plane = glm::dot(glm::vec3(plane), toward_sun) < 0 ? glm::vec4(0) : plane + glm::vec4(0, 0, 0, margin);
    return casters;
  }

 private:
  std::array<glm::vec4, 6> planes_{};  ///< With unit normals, inward.
};

}  // namespace zoetrope::scene
