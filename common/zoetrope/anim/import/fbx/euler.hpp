// Euler angles in degrees, as FBX has all its rotations.
#pragma once

#include <cstdint>

#include <glm/gtc/quaternion.hpp>

namespace zoetrope::anim::fbx {

/// The axes in the order that their rotations apply.
using RotationOrder = glm::ivec3;

inline constexpr RotationOrder xyz_order(0, 1, 2);
inline constexpr glm::dquat no_rotation(1, 0, 0, 0);

/// From a node's `RotationOrder`.
RotationOrder rotation_order(std::int64_t code);

glm::dquat from_euler(glm::dvec3 degrees, RotationOrder order = xyz_order);
glm::dvec3 to_euler(glm::dquat rotation, RotationOrder order);

}  // namespace zoetrope::anim::fbx
