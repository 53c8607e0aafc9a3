#include "aim.hpp"

#include <algorithm>
#include <cmath>

#include <glm/mat3x2.hpp>
#include <glm/matrix.hpp>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig {

namespace {

constexpr float missed = std::numeric_limits<float>::max();

Face face_along(glm::vec3 out) {
  const glm::vec3 size = glm::abs(out);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return Face(2 * axis + int{out[axis] < 0});
}

/// How far along the ray it enters the part's box.
float box_distance(const Part& part, const scene::Ray& ray) {
  const glm::vec3 to_low = (part.center - part.size / 2.0F - ray.origin) / ray.direction;
  const glm::vec3 to_high = (part.center + part.size / 2.0F - ray.origin) / ray.direction;
  const glm::vec3 ins = glm::min(to_low, to_high);
  const glm::vec3 outs = glm::max(to_low, to_high);
  const float in = std::max({ins.x, ins.y, ins.z});
  return part.has_box() && in > 0 && in <= std::min({outs.x, outs.y, outs.z}) ? in : missed;
}

float triangle_distance(glm::vec3 corner, glm::vec3 side_a, glm::vec3 side_b, const scene::Ray& ray) {
  const glm::vec3 at = glm::inverse(glm::mat3(side_a, side_b, -ray.direction)) * (ray.origin - corner);
  return at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z > 0 ? at.z : missed;
}

}  // namespace

Hit pick(const Rig& rig, std::span<const glm::mat4> world, const scene::Ray& ray) {
  Hit hit;
  float nearest = missed;
  for (int part = 0; part < count(rig.parts); ++part) {
    const Part& own = rig.parts[part];
    const glm::mat4 part_from_world = glm::inverse(world[part]);
    const scene::Ray local{part_from_world * glm::vec4(ray.origin, 1),
                           part_from_world * glm::vec4(ray.direction, 0)};
    if (const float distance = box_distance(own, local); distance < nearest) {
      nearest = distance;
      const glm::vec3 point = local.origin + local.direction * distance;
      hit = {part, point, face_along((point - own.center) / own.size)};
    }
    for (int index = 0; index < count(own.meshes); ++index) {
      const Mesh& mesh = own.meshes[index];
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[i + n]].position; };
        const float distance =
            triangle_distance(corner(0), corner(1) - corner(0), corner(2) - corner(0), local);
        if (distance >= nearest) continue;
        nearest = distance;
        const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        hit = {part, local.origin + local.direction * distance,
               face_along(glm::faceforward(normal, local.direction, normal)), index};
      }
    }
  }
  return hit;
}

glm::mat3 gimbal_axes(const Rig& rig, const Pose& pose, std::span<const glm::mat4> world, int part) {
  const int parent = rig.parts[part].parent;
  const glm::mat3 above = parent == none ? glm::mat3(1) : glm::mat3(world[parent]);
  const glm::vec3 angles = rig.parts[part].rest_deg + pose.rotations_deg[part];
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

  // Pixels that the point moves for a radian of each angle. Twisting about the limb's length is penalised.
  constexpr float nudge = 0.01F;
  const glm::vec3 center = world[held.part] * glm::vec4(centre_of(rig.parts[held.part]), 1);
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
  const glm::vec3 way =
      glm::vec3(glm::inverse(world[head]) * glm::vec4(target, 1)) - centre_of(rig.parts[head]);
  const glm::vec3 ahead = way * rig.forward();
  const glm::vec2 turn =
      glm::degrees(glm::vec2(std::atan2(-ahead.y, std::hypot(way.x, way.z)), std::atan2(ahead.x, ahead.z)));
  // The turn fades out for a target right behind the head, which would otherwise snap between shoulders.
  return glm::clamp(turn, -widest_deg, widest_deg) * (1 - glm::smoothstep(130.0F, 175.0F, std::abs(turn.y)));
}

void add_gaze(const Rig& rig, glm::vec2 gaze_deg, Pose& pose) {
  for (int part = 0; part < count(rig.parts); ++part) {
    pose.rotations_deg[part] += glm::vec3(gaze_deg * rig.parts[part].look, 0);
  }
}

}  // namespace zoetrope::rig
