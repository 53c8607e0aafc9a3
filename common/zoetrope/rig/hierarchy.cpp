#include "zoetrope/rig/hierarchy.hpp"

#include "zoetrope/rig/faces.hpp"

namespace zoetrope::rig {

glm::quat rotation_of(glm::vec3 euler_deg) { return {glm::radians(euler_deg)}; }

anim::Transform local_transform(const Rig& rig, const Posture& posture, int part) {
  const Part& own = rig.parts[part];
  const glm::vec3 shift = own.parent == none ? posture.pose.shift : glm::vec3(0);
  return {.translation = own.pivot + shift + glm::vec3(0, posture.lifts[part], 0),
          .rotation = rotation_of(posture.pose.rotations_deg[part]),
          .scale = {1, own.blinks ? posture.eyes_open : 1, 1}};
}

void compose(const Rig& rig, const Posture& posture, std::span<glm::mat4> world) {
  for (int part = 0; part < count(rig.parts); ++part) {
    const glm::mat4 local = local_transform(rig, posture, part).matrix();
    const int parent = rig.parts[part].parent;
    world[part] = parent == none ? local : world[parent] * local;
  }
}

anim::Box bounds(const Rig& rig, std::span<const glm::mat4> world) {
  anim::Box box;
  for (int part = 0; part < count(rig.parts); ++part) {
    const auto add = [&](glm::vec3 center, glm::vec3 size) {
      for (int corner = 0; corner < 8; ++corner) {
        box.add(world[part] * glm::vec4(center + corner_of(size, corner), 1));
      }
    };
    const Part& own = rig.parts[part];
    if (own.has_box()) add(own.center, own.size);
    for (const Decal& decal : own.decals) add(decal.center, extent_of(decal));
  }
  return box;
}

anim::Box rest_bounds(const Rig& rig) {
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, Posture(rig), world);
  const anim::Box box = bounds(rig, world);
  return box.empty() || box.diagonal() < 1e-4F ? anim::Box{{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}} : box;
}

}  // namespace zoetrope::rig
