#include "zoetrope/rig/legs.hpp"

#include <algorithm>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/ik.hpp"
#include "zoetrope/rig/faces.hpp"
#include "zoetrope/rig/hierarchy.hpp"
#include "zoetrope/rig/tree.hpp"

namespace zoetrope::rig {
namespace {

constexpr int most_leg_parts = 4;

glm::quat rotation_in(const glm::mat4& matrix) { return anim::decomposed(matrix).rotation; }

int paws_within(const Rig& rig, int part) {
  return static_cast<int>(std::count_if(rig.parts.begin() + part, rig.parts.begin() + subtree_end(rig, part),
                                        [](const Part& one) { return one.paw; }));
}

/// Under the middle of its lowest corners.
glm::vec3 sole_of(const Part& paw, const glm::mat4& at_rest) {
  const anim::Box box = bounds(paw);
  if (box.empty()) return {};
  std::array<glm::vec3, 8> corners;
  for (int i = 0; i < 8; ++i) corners[i] = at_rest * glm::vec4(box.centre() + corner_of(box.size(), i), 1);
  std::sort(corners.begin(), corners.end(), [](glm::vec3 a, glm::vec3 b) { return a.y < b.y; });
  const glm::vec3 middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4.0F;
  return glm::inverse(at_rest) * glm::vec4(middle.x, corners[0].y, middle.z, 1);
}

glm::vec3 hinge_of(const Rig& rig, const Leg& leg, glm::vec3 usual) {
  if (leg.parts.size() < 2) return usual;
  const int knee = leg.parts[1];
  const glm::vec3 upper = anim::unit_or_zero(rig.parts[knee].pivot);
  const glm::vec3 lower = anim::unit_or_zero(leg.has_ankle() ? rig.parts[leg.parts[2]].pivot : leg.sole);
  const auto bend = [&](glm::vec3 angles_deg) {
    return glm::cross(upper, rotation_of(rig.parts[knee].rest_deg + angles_deg) * lower);
  };
  glm::vec3 sum = bend({});
  for (const Clip& clip : rig.clips) sum += bend(clip.keys[0].pose.rotations_deg[knee]);
  return glm::length(sum) > 0.1F ? glm::normalize(sum) : usual;
}

/// A leg while it is being solved, in the creature's space.
struct Chain {
  int parts = 0;
  std::array<glm::vec3, most_leg_parts + 1> joints{};  ///< Each part's pivot, and then the sole.
  std::array<glm::quat, most_leg_parts> rotations{};

  /// Turns the bones from `first` to before `end`. Those below are carried along, and keep their direction.
  void turn(int first, int end, glm::quat by) {
    const glm::vec3 before = joints[end];
    for (int i = first; i < end; ++i) {
      rotations[i] = by * rotations[i];
      joints[i + 1] = joints[first] + by * (joints[i + 1] - joints[first]);
    }
    for (int i = end + 1; i <= parts; ++i) joints[i] += joints[end] - before;
  }

  /// Bends at joint `middle` to bring joint `end` to where the sole is then at `target`.
  void bend(int middle, int end, glm::vec3 hinge, glm::vec3 target) {
    const anim::LimbTurns turns =
        anim::reach({joints[0], joints[middle], joints[end], hinge}, target + joints[end] - joints[parts]);
    turn(0, middle, turns.upper);
    turn(middle, end, turns.lower);
  }
};

}  // namespace

std::vector<Leg> legs_of(const Rig& rig) {
  const std::vector<glm::mat4> rest = rest_matrices(rig);
  const float middle_z = rest_bounds(rig).centre().z;
  std::vector<Leg> legs;
  for (int paw = 0; paw < count(rig.parts); ++paw) {
    if (!rig.parts[paw].paw || paws_within(rig, paw) > 1) continue;
    Leg leg{.parts = {paw}, .sole = sole_of(rig.parts[paw], rest[paw])};
    leg.length = glm::length(leg.sole);
    for (int up = rig.parts[paw].parent; up != none && count(leg.parts) < most_leg_parts;
         up = rig.parts[up].parent) {
      const bool is_trunk = paws_within(rig, up) > 1 || (up == 0 && subtree_end(rig, 0) == count(rig.parts));
      if (is_trunk) break;
      leg.length += glm::length(rig.parts[leg.hip()].pivot);
      leg.parts.insert(leg.parts.begin(), up);
    }
    // Where nothing shows the way, knees point to the middle of the body, as a cat's do.
    leg.hinge = hinge_of(rig, leg, {rest[leg.hip()][3].z > middle_z ? -1 : 1, 0, 0});
    if (leg.length > 0) legs.push_back(std::move(leg));
  }
  return legs;
}

Footing footing_of(const Leg& leg, std::span<const glm::mat4> world) {
  return {world[leg.paw()] * glm::vec4(leg.sole, 1), rotation_in(world[leg.paw()])};
}

void plant(const Rig& rig, const Leg& leg, const Footing& footing, std::span<const glm::mat4> world,
           Posture& posture) {
  Chain chain{.parts = count(leg.parts)};
  for (int i = 0; i < chain.parts; ++i) {
    chain.joints[i] = world[leg.parts[i]][3];
    chain.rotations[i] = rotation_in(world[leg.parts[i]]);
  }
  const int sole = chain.parts;
  chain.joints[sole] = footing_of(leg, world).sole;
  const auto miss = [&] { return footing.sole - chain.joints[sole]; };

  if (leg.has_ankle()) chain.turn(sole - 1, sole, footing.rotation * glm::inverse(chain.rotations[sole - 1]));
  if (chain.parts == 1) {
    chain.turn(0, 1, anim::shortest_arc(chain.joints[1] - chain.joints[0], footing.sole - chain.joints[0]));
  } else {
    chain.bend(1, 2, chain.rotations[0] * leg.hinge, footing.sole);
  }
  // A third bone, such as a hock, keeps its slant until the knee is straight.
  if (chain.parts == most_leg_parts && glm::length(miss()) > 1e-4F * leg.length)
    chain.bend(2, 3, chain.rotations[0] * -leg.hinge, footing.sole);

  const int trunk = rig.parts[leg.hip()].parent;
  const glm::mat4 above = trunk == none ? glm::mat4(1) : world[trunk];
  glm::quat parent = rotation_in(above);
  for (int i = 0; i < chain.parts; ++i) {
    const glm::vec3 rest_deg = rig.parts[leg.parts[i]].rest_deg;
    glm::vec3& angles_deg = posture.pose.rotations_deg[leg.parts[i]];
    angles_deg = angles_of(glm::normalize(glm::inverse(parent) * chain.rotations[i]), rest_deg + angles_deg) -
                 rest_deg;
    parent = chain.rotations[i];
  }
  const bool too_near =
      glm::dot(miss(), chain.joints[sole] - chain.joints[0]) < -1e-4F * leg.length * leg.length;
  if (!leg.has_ankle() && too_near && std::abs(glm::determinant(glm::mat3(above))) > 1e-9F) {
    posture.pose.set_translation(
        leg.hip(), posture.pose.translation(leg.hip()) + glm::inverse(glm::mat3(above)) * miss());
  }
}

}  // namespace zoetrope::rig
