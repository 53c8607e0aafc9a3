// A creature's legs, and putting their paws in place by inverse kinematics. `world` is from compose().
#pragma once

#include <span>

#include <glm/gtc/quaternion.hpp>

#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {

/// A paw, and up to three parts above it that carry no other paw.
struct Leg {
  std::vector<int> parts;  ///< From the hip down to the paw.
  glm::vec3 sole{};        ///< The point of the paw that is lowest at rest, in the paw's space.
  glm::vec3 hinge{};       ///< The knee's axis in the hip's space, as the rest pose and the clips bend it.
  float length = 0;        ///< From the hip to the sole, when straight.

  int hip() const { return parts.front(); }
  int paw() const { return parts.back(); }

  /// With two bones above it, a paw keeps its own direction. Otherwise it is itself the last bone.
  bool has_ankle() const { return parts.size() > 2; }
};

std::vector<Leg> legs_of(const Rig& rig);

/// Where a paw is, in the creature's space.
struct Footing {
  glm::vec3 sole{};
  glm::quat rotation{1, 0, 0, 0};
};

Footing footing_of(const Leg& leg, std::span<const glm::mat4> world);

/// Turns the leg's parts in `posture` so that its paw is there, or as near as it reaches. A leg with no
/// ankle that cannot fold far enough slides into its hip. It allocates nothing, and leaves `world` as it is,
/// which still serves for the other legs.
void plant(const Rig& rig, const Leg& leg, const Footing& footing, std::span<const glm::mat4> world,
           Posture& posture);

}  // namespace zoetrope::rig
