// The geometry of a box's faces and corners.
#pragma once

#include <glm/common.hpp>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// Where a face looks, and which ways a picture on it runs. Opposite faces mirror each other.
struct FaceAxes {
  glm::vec3 out;
  glm::vec3 across;
  glm::vec3 down;
};

inline FaceAxes axes_of(Face face) {
  const float side = static_cast<int>(face) % 2 == 0 ? 1 : -1;
  if (face == Face::left || face == Face::right) return {{side, 0, 0}, {0, 0, -1}, {0, -1, 0}};
  if (face == Face::top || face == Face::bottom) return {{0, side, 0}, {1, 0, 0}, {0, 0, 1}};
  return {{0, 0, side}, {1, 0, 0}, {0, -1, 0}};
}

/// The size of a decal as a flat box.
inline glm::vec3 extent_of(const Decal& decal) {
  const FaceAxes axes = axes_of(decal.facing);
  return glm::abs(axes.across) * decal.size.x + glm::abs(axes.down) * decal.size.y;
}

/// From a box's centre. Bits 0, 1 and 2 of `corner` choose the high side in x, y and z.
inline glm::vec3 corner_of(glm::vec3 size, int corner) {
  return size * (glm::vec3(corner & 1, (corner >> 1) & 1, (corner >> 2) & 1) - 0.5F);
}

}  // namespace zoetrope::rig
