// From a posture to matrices.
#pragma once

#include <span>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {

/// About x, then y, then z, of fixed axes: Rz * Ry * Rx.
glm::quat rotation_of(glm::vec3 euler_deg);

/// Of all the angles that give this rotation, those nearest to `near_deg`.
glm::vec3 angles_of(glm::quat rotation, glm::vec3 near_deg = {});

/// From the part's space to its parent's.
anim::Transform local_transform(const Rig& rig, const Posture& posture, int part);

/// compose(), of the rest pose.
std::vector<glm::mat4> rest_matrices(const Rig& rig);

/// Around the part's box and meshes, in its own space. Empty for a bare joint.
anim::Box bounds(const Part& part);

/// The middle of those bounds, or else the part's `center`.
glm::vec3 centre_of(const Part& part);

/// Around every box, mesh and decal.
anim::Box bounds(const Rig& rig, std::span<const glm::mat4> world);

/// The same at rest. Never empty, and never a single point.
anim::Box rest_bounds(const Rig& rig);

/// How far above y = 0 to show it: nothing, unless it has no paws and hangs below its origin, as a fish does.
float clearance_of(const Rig& rig);

}  // namespace zoetrope::rig
