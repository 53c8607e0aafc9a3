// Pointing at a creature, and making it point: picking, dragging and looking. `world` is from compose().
#pragma once

#include <span>

#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::rig {

struct Hit {
  int part = none;
  glm::vec3 point{};        ///< In that part's space.
  Face face = Face::front;  ///< The face whose normal is nearest to the surface's there.
  int mesh = none;          ///< Of that part, unless it is the box.
};

/// The first box or mesh on the ray.
Hit pick(const Rig& rig, std::span<const glm::mat4> world, const scene::Ray& ray);

/// As columns, the axes in the creature's space that each of a part's three angles turns it about.
glm::mat3 gimbal_axes(const Rig& rig, const Pose& pose, std::span<const glm::mat4> world, int part);

/// A small change to the held part's angles that brings the held point toward `pixel`. Repeat it to get
/// there. It works on the angles themselves, so they never jump and can pass 180 degrees.
glm::vec3 turn_toward(const Rig& rig, const Pose& pose, std::span<const glm::mat4> world, const Hit& held,
                      const scene::View& view, glm::vec2 pixel);

/// The last part with a share of looking, or `none`.
int head_of(const Rig& rig);

/// Pitch and yaw from where the head faces to `target`, kept to what a neck can do.
glm::vec2 gaze_toward(const Rig& rig, std::span<const glm::mat4> world, glm::vec3 target);

/// Shares such a turn out among the parts that look.
void add_gaze(const Rig& rig, glm::vec2 gaze_deg, Pose& pose);

}  // namespace zoetrope::rig
