#include "zoetrope/scene/camera.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace zoetrope::scene {
namespace {

glm::vec3 toward_eye(const Orbit& orbit) {
  const float level = std::cos(orbit.pitch_rad);
  return {level * std::sin(orbit.yaw_rad), std::sin(orbit.pitch_rad), level * std::cos(orbit.yaw_rad)};
}

glm::mat4 rotation_of(const Orbit& orbit) { return glm::lookAt(glm::vec3(0), -toward_eye(orbit), {0, 1, 0}); }

}  // namespace

float View::pixels_per_unit(float depth) const {
  // A view may scale the world, which cancels only in perspective.
  return orthographic() ? focal_px() * glm::length(glm::vec3(view_from_world[0])) : focal_px() / depth;
}

glm::vec3 View::forward() const { return glm::normalize(glm::vec3(0, 0, -1) * glm::mat3(view_from_world)); }

glm::vec3 View::direction_to(glm::vec3 point) const {
  return orthographic() ? forward() : glm::normalize(point - eye);
}

Ray View::ray_through(glm::vec2 pixel) const {
  const glm::vec2 ndc = (pixel / size_px * 2.0F - 1.0F) * glm::vec2(1, -1);
  const glm::vec4 in_view = glm::inverse(clip_from_view) * glm::vec4(ndc, -1, 1);
  if (orthographic()) return {glm::inverse(view_from_world) * in_view, forward()};
  return {eye, glm::normalize(glm::vec3(in_view) * glm::mat3(view_from_world))};
}

glm::vec2 View::pixel_of(glm::vec3 point) const {
  const glm::vec4 clip = clip_from_world * glm::vec4(point, 1);
  return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * size_px;
}

View make_view(const glm::mat4& view_from_world, const glm::mat4& clip_from_view, glm::vec2 size_px) {
  return {view_from_world, clip_from_view, clip_from_view * view_from_world, glm::inverse(view_from_world)[3],
          size_px};
}

glm::vec3 Orbit::eye() const { return target + toward_eye(*this) * distance; }

View Orbit::view(glm::vec2 size_px, float near_plane, float far_plane, glm::vec2 centre_px) const {
  const float aspect = size_px.x / size_px.y;
  const glm::vec2 half = distance * std::tan(fov_y_rad / 2) * glm::vec2(aspect, 1);
  const glm::vec2 shift = glm::vec2(2, -2) * centre_px / size_px;
  const glm::mat4 projection =
      glm::translate(glm::mat4(1), glm::vec3(shift, 0)) *
      (orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, near_plane, far_plane)
                    : glm::perspective(fov_y_rad, aspect, near_plane, far_plane));
  return make_view(glm::translate(rotation_of(*this), -eye()), projection, size_px);
}

void Orbit::frame(glm::vec3 box_min, glm::vec3 box_max, float aspect) {
  // Each side of the view is a plane that touches the box; the eye is where they meet.
  const glm::mat3 rotation = rotation_of(*this);
  const glm::vec3 centre = (box_min + box_max) / 2.0F;
  const glm::vec2 slope = std::tan(fov_y_rad / 2) * glm::vec2(aspect, 1);
  glm::vec2 high(std::numeric_limits<float>::lowest());
  glm::vec2 low(std::numeric_limits<float>::max());
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 point =
        rotation * (glm::mix(box_min, box_max, glm::bvec3(corner & 1, corner & 2, corner & 4)) - centre);
    high = glm::max(high, glm::vec2(point) + point.z * slope);
    low = glm::min(low, glm::vec2(point) - point.z * slope);
  }
  const glm::vec2 needed = (high - low) / (2.0F * slope);
  distance = std::max(needed.x, needed.y);
  target = centre + glm::vec3((high + low) / 2.0F, 0) * rotation;
}

}  // namespace zoetrope::scene
