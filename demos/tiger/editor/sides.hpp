// Left and right: the names that pair parts, and mirror images at x = 0.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// The names that the part of the other side might have: by "left" and "right", "_l", ".L", a first "l" and
/// their like.
std::vector<std::string> twin_names(const std::string& name);

/// The part of the other side, or else the part itself.
int twin_of(const Rig& rig, int part);

/// Where the part is at rest: 1 on the creature's left, -1 on its right, and 0 in the middle.
int side_of(const Rig& rig, int part);

inline glm::vec3 mirrored_point(glm::vec3 point) { return {0 - point.x, point.y, point.z}; }
inline glm::vec3 mirrored_angles(glm::vec3 angles) { return {angles.x, 0 - angles.y, 0 - angles.z}; }
Face mirrored(Face face);

/// With its name and parent as they are.
Part mirrored(Part part);

/// Gives part `to` of `target` the mirror image of what part `from` does in `source`.
void mirror_into(const Pose& source, int from, Pose& target, int to);

Pose mirrored(const Rig& rig, const Pose& pose);

}  // namespace zoetrope::rig
