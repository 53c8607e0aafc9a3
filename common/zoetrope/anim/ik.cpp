#include "zoetrope/anim/ik.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::anim {
namespace {

/// The unit vector square to `direction` that is nearest to `wanted`.
glm::vec3 square_to(glm::vec3 direction, glm::vec3 wanted) {
  const glm::vec3 rest = wanted - direction * glm::dot(wanted, direction);
  if (glm::length(rest) > 1e-3F) return glm::normalize(rest);
  return glm::normalize(
      glm::cross(direction, std::abs(direction.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
}

glm::quat frame_of(glm::vec3 bone, glm::vec3 hinge) {
  hinge = square_to(bone, hinge);
  return glm::quat_cast(glm::mat3(bone, hinge, glm::cross(bone, hinge)));
}

}  // namespace

glm::quat shortest_arc(glm::vec3 from, glm::vec3 to) {
  if (glm::length(from) < 1e-12F || glm::length(to) < 1e-12F) return {1, 0, 0, 0};
  return {glm::normalize(from), glm::normalize(to)};
}

LimbTurns reach(const Limb& limb, glm::vec3 target) {
  const float upper_length = glm::distance(limb.root, limb.middle);
  const float lower_length = glm::distance(limb.middle, limb.end);
  const float span = upper_length + lower_length;
  const float wanted = glm::distance(limb.root, target);
  if (std::min({upper_length, lower_length, wanted}) <= 1e-4F * span) {
    const glm::quat whole = shortest_arc(limb.end - limb.root, target - limb.root);
    return {whole, whole};
  }
  const glm::vec3 upper = (limb.middle - limb.root) / upper_length;
  const glm::vec3 lower = (limb.end - limb.middle) / lower_length;
  const glm::vec3 way = (target - limb.root) / wanted;
  constexpr float least_clear_bend = 0.15F;  // As a sine.
  const glm::vec3 bend = glm::cross(upper, lower);
  const glm::vec3 hinge = glm::length(bend) > least_clear_bend ? glm::normalize(bend) : limb.hinge;

  // The law of cosines gives the angle at the root, between the way to the target and the upper bone.
  const float distance = std::clamp(wanted, std::abs(upper_length - lower_length), span);
  const float cosine = (upper_length * upper_length + distance * distance - lower_length * lower_length) /
                       (2 * upper_length * distance);
  const glm::vec3 new_hinge = square_to(way, hinge);
  const glm::vec3 new_upper = glm::angleAxis(-std::acos(std::clamp(cosine, -1.0F, 1.0F)), new_hinge) * way;
  const glm::vec3 new_lower = glm::normalize(way * distance - new_upper * upper_length);
  return {frame_of(new_upper, new_hinge) * glm::inverse(frame_of(upper, hinge)),
          frame_of(new_lower, new_hinge) * glm::inverse(frame_of(lower, hinge))};
}

}  // namespace zoetrope::anim
