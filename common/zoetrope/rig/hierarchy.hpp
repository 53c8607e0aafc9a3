// From a posture to matrices.
#pragma once

#include <span>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {

/// About x, then y, then z, of fixed axes: Rz * Ry * Rx.
glm::quat rotation_of(glm::vec3 euler_deg);

/// From the part's space to its parent's.
anim::Transform local_transform(const Rig& rig, const Posture& posture, int part);

/// From each part's space to the creature's, with one product a part. `world` has an entry for each.
void compose(const Rig& rig, const Posture& posture, std::span<glm::mat4> world);

/// Around every box and decal.
anim::Box bounds(const Rig& rig, std::span<const glm::mat4> world);

/// The same with nothing turned. Never empty, and never a single point.
anim::Box rest_bounds(const Rig& rig);

}  // namespace zoetrope::rig
