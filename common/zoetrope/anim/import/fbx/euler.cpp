#include "zoetrope/anim/import/fbx/euler.hpp"

#include <array>
#include <cmath>

namespace zoetrope::anim::fbx {

RotationOrder rotation_order(std::int64_t code) {
  constexpr std::array<RotationOrder, 6> orders = {
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  return code > 0 && code < std::ssize(orders) ? orders[code] : xyz_order;
}

glm::dquat from_euler(glm::dvec3 degrees, RotationOrder order) {
  glm::dquat rotation = no_rotation;
  for (int i = 0; i < 3; ++i) {
    if (degrees[order[i]] == 0) continue;
    const double half = glm::radians(degrees[order[i]]) / 2;
    glm::dvec3 axis(0);
    axis[order[i]] = std::sin(half);
    rotation = glm::dquat(std::cos(half), axis) * rotation;
  }
  return rotation;
}

glm::dvec3 to_euler(glm::dquat rotation, RotationOrder order) {
  const int first = order[0];
  const int second = order[1];
  const int third = order[2];
  const double hand = (first + 1) % 3 == second ? 1 : -1;
  // The first rotation leaves its own axis alone, so where that axis ends up gives the other two.
  const glm::dvec3 axis = glm::mat3_cast(rotation)[first];
  glm::dvec3 degrees(0);
  degrees[third] = glm::degrees(std::atan2(hand * axis[second], axis[first]));
  degrees[second] = glm::degrees(std::atan2(-hand * axis[third], std::hypot(axis[first], axis[second])));
  const glm::dquat rest = glm::conjugate(from_euler(degrees, order)) * rotation;
  const double sine = glm::dvec3(rest.x, rest.y, rest.z)[first];
  degrees[first] = std::remainder(glm::degrees(2 * std::atan2(sine, rest.w)), 360);
  return degrees;
}

}  // namespace zoetrope::anim::fbx
