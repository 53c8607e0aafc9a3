#include "zoetrope/rig/aim.hpp"

#include <algorithm>
#include <cmath>

#include <glm/mat3x2.hpp>
#include <glm/matrix.hpp>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig {

Hit pick(const Rig& rig, std::span<const glm::mat4> world, const scene::Ray& ray) {
  Hit hit;
  float nearest = std::numeric_limits<float>::max();
  for (int part = 0; part < count(rig.parts); ++part) {
    const Part& own = rig.parts[part];
    if (!own.has_box()) continue;
    const glm::mat4 part_from_world = glm::inverse(world[part]);
    const glm::vec3 origin = part_from_world * glm::vec4(ray.origin, 1);
    const glm::vec3 direction = part_from_world * glm::vec4(ray.direction, 0);
    const glm::vec3 to_low = (own.center - own.size / 2.0F - origin) / direction;
    const glm::vec3 to_high = (own.center + own.size / 2.0F - origin) / direction;
    const glm::vec3 ins = glm::min(to_low, to_high);
    const glm::vec3 outs = glm::max(to_low, to_high);
    const float in = std::max({ins.x, ins.y, ins.z});
    if (in > 0 && in < nearest && in <= std::min({outs.x, outs.y, outs.z})) {
      nearest = in;
      hit = {part, origin + direction * in};
    }
  }
  return hit;
}

glm::mat3 gimbal_axes(const Rig& rig, const Pose& pose, std::span<const glm::mat4> world, int part) {
  const int parent = rig.parts[part].parent;
  const glm::mat3 above = parent == none ? glm::mat3(1) : glm::mat3(world[parent]);
  const glm::vec3 angles = pose.rotations_deg[part];
  return {glm::normalize(above * (rotation_of({0, angles.y, angles.z}) * glm::vec3(1, 0, 0))),
          glm::normalize(above * (rotation_of({0, 0, angles.z}) * glm::vec3(0, 1, 0))),
          glm::normalize(above[2])};
}

glm::vec3 turn_toward(const Rig& rig, const Pose& pose, std::span<const glm::mat4> world, const Hit& held,
                      const scene::View& view, glm::vec2 pixel) {
  const glm::vec3 pivot = world[held.part][3];
  const glm::vec3 point = world[held.part] * glm::vec4(held.point, 1);
  const glm::mat3 axes = gimbal_axes(rig, pose, world, held.part);
  const glm::vec2 now_px = view.pixel_of(point);

  // Pixels that the point moves for a radian of each angle. Twisting about the limb's length is made dear.
  constexpr float nudge = 0.01F;
  const glm::vec3 center = world[held.part] * glm::vec4(rig.parts[held.part].center, 1);
  const glm::vec3 limb = (center - pivot) / std::max(glm::distance(center, pivot), 1e-6F);
  glm::mat3x2 motion(0);
  glm::vec3 ease(1);
  for (int axis = 0; axis < 3; ++axis) {
    ease[axis] = 1 - 0.85F * std::abs(glm::dot(axes[axis], limb));
    motion[axis] =
        (view.pixel_of(point + glm::cross(axes[axis], point - pivot) * nudge) - now_px) / nudge * ease[axis];
  }

  // Damped least squares, which stays calm where the pointer is out of reach.
  const glm::vec2 miss = pixel - now_px;
  const glm::mat2 spread = motion * glm::transpose(motion);
  const float damping = 0.1F * (spread[0][0] + spread[1][1]) + glm::dot(miss, miss) + 1;
  return glm::degrees(glm::transpose(motion) * (glm::inverse(spread + glm::mat2(damping)) * miss) * ease);
}

int head_of(const Rig& rig) {
  int part = count(rig.parts) - 1;
  while (part != none && rig.parts[part].look == 0) --part;
  return part;
}

glm::vec2 gaze_toward(const Rig& rig, std::span<const glm::mat4> world, glm::vec3 target) {
  const glm::vec2 widest_deg(28, 62);
  const int head = head_of(rig);
  if (head == none) return {};
  const glm::vec3 way = glm::vec3(glm::inverse(world[head]) * glm::vec4(target, 1)) - rig.parts[head].center;
  const glm::vec2 turn =
      glm::degrees(glm::vec2(std::atan2(-way.y, std::hypot(way.x, way.z)), std::atan2(way.x, way.z)));
  // It loses interest in what is right behind it, rather than snap from one shoulder to the other.
  return glm::clamp(turn, -widest_deg, widest_deg) * (1 - glm::smoothstep(130.0F, 175.0F, std::abs(turn.y)));
}

void add_gaze(const Rig& rig, glm::vec2 gaze_deg, Pose& pose) {
  for (int part = 0; part < count(rig.parts); ++part) {
    pose.rotations_deg[part] += glm::vec3(gaze_deg * rig.parts[part].look, 0);
  }
}

}  // namespace zoetrope::rig
