// Two-bone inverse kinematics, in closed form.
#pragma once

#include <glm/gtc/quaternion.hpp>

namespace zoetrope::anim {

/// Three joints in one space, such as a hip, a knee and an ankle.
struct Limb {
  glm::vec3 root{};
  glm::vec3 middle{};
  glm::vec3 end{};
  /// For a limb that is nearly straight: the axis about which the lower bone turns, by a positive angle, to
  /// bend it.
  glm::vec3 hinge{1, 0, 0};
};

/// Rotations in that space, to be applied after each bone's own.
struct LimbTurns {
  glm::quat upper{1, 0, 0, 0};
  glm::quat lower{1, 0, 0, 0};
};

/// Brings the end to `target`, or as near as the bones allow. The knee's axis turns as little as it can.
LimbTurns reach(const Limb& limb, glm::vec3 target);

/// The least rotation that takes one direction to another. Either may be zero, which gives none.
glm::quat shortest_arc(glm::vec3 from, glm::vec3 to);

}  // namespace zoetrope::anim
