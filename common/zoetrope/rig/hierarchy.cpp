#include "zoetrope/rig/hierarchy.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/rig/faces.hpp"

namespace zoetrope::rig {

glm::quat rotation_of(glm::vec3 euler_deg) { return {glm::radians(euler_deg)}; }

glm::vec3 angles_of(glm::quat rotation, glm::vec3 near_deg) {
  const glm::mat3 m = glm::mat3_cast(rotation);
  const float level = std::hypot(m[0].x, m[0].y);
  // With y at a right angle, x and z turn about one axis, and z may stay as it is.
  const float z = level > 1e-4F ? std::atan2(m[0].y, m[0].x) : glm::radians(near_deg.z);
  const glm::mat3 before_z = glm::mat3_cast(rotation_of({0, 0, -glm::degrees(z)})) * m;
  const glm::vec3 first =
      glm::degrees(glm::vec3(std::atan2(-before_z[2].y, before_z[1].y), std::atan2(-m[0].z, level), z));
  const auto unwound = [&](glm::vec3 angles) {
    return angles - 360.0F * glm::round((angles - near_deg) / 360.0F);
  };
  const glm::vec3 a = unwound(first);
  const glm::vec3 b = unwound({first.x + 180, 180 - first.y, first.z + 180});
  return glm::distance(a, near_deg) <= glm::distance(b, near_deg) ? a : b;
}

anim::Transform local_transform(const Rig& rig, const Posture& posture, int part) {
  const Part& own = rig.parts[part];
  const glm::vec3 shift = own.parent == none ? posture.pose.shift : glm::vec3(0);
  return {.translation =
              own.pivot + posture.pose.translation(part) + shift + glm::vec3(0, posture.lifts[part], 0),
          .rotation = rotation_of(own.rest_deg + posture.pose.rotations_deg[part]),
          .scale = posture.pose.scale(part) * glm::vec3(1, own.blinks ? posture.eyes_open : 1, 1)};
}

void compose(const Rig& rig, const Posture& posture, std::span<glm::mat4> world) {
  for (int part = 0; part < count(rig.parts); ++part) {
    const glm::mat4 local = local_transform(rig, posture, part).matrix();
    const int parent = rig.parts[part].parent;
    world[part] = parent == none ? local : world[parent] * local;
  }
}

std::vector<glm::mat4> rest_matrices(const Rig& rig) {
  std::vector<glm::mat4> world(rig.parts.size());
  compose(rig, Posture(rig), world);
  return world;
}

anim::Box bounds(const Part& part) {
  anim::Box box;
  if (part.has_box()) box = {part.center - part.size / 2.0F, part.center + part.size / 2.0F};
  for (const Mesh& mesh : part.meshes) {
    for (const Mesh::Vertex& vertex : mesh.vertices) box.add(vertex.position);
  }
  return box;
}

glm::vec3 centre_of(const Part& part) { return part.meshes.empty() ? part.center : bounds(part).centre(); }

anim::Box bounds(const Rig& rig, std::span<const glm::mat4> world) {
  anim::Box box;
  for (int part = 0; part < count(rig.parts); ++part) {
    const auto add = [&](glm::vec3 center, glm::vec3 size) {
      for (int corner = 0; corner < 8; ++corner) {
        box.add(world[part] * glm::vec4(center + corner_of(size, corner), 1));
      }
    };
    const Part& own = rig.parts[part];
    if (const anim::Box shape = bounds(own); !shape.empty()) add(shape.centre(), shape.size());
    for (const Decal& decal : own.decals) add(decal.center, extent_of(decal));
  }
  return box;
}

anim::Box rest_bounds(const Rig& rig) {
  const anim::Box box = bounds(rig, rest_matrices(rig));
  return box.empty() || box.diagonal() < 1e-4F ? anim::Box{{-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}} : box;
}

float clearance_of(const Rig& rig) {
  const anim::Box box = rest_bounds(rig);
  const bool has_paws =
      std::any_of(rig.parts.begin(), rig.parts.end(), [](const Part& part) { return part.paw; });
  return has_paws || -box.min.y < 0.1F * box.size().y ? 0 : 0.1F * box.size().y - box.min.y;
}

}  // namespace zoetrope::rig
