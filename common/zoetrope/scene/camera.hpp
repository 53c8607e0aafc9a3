// Cameras. The world is right-handed with y up, as in glTF.
#pragma once

#include <cmath>

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace zoetrope::scene {

struct Ray {
  glm::vec3 origin{};
  glm::vec3 direction{};  ///< Of unit length.
};

/// What renderers need to know of a camera. A game fills it from its own matrices with make_view.
struct View {
  glm::mat4 view_from_world{1};
  glm::mat4 clip_from_view{1};
  glm::mat4 clip_from_world{1};
  glm::vec3 eye{};
  glm::vec2 size_px{1};

  bool orthographic() const { return clip_from_view[2][3] == 0; }

  /// How many pixels a length of 1 covers at a depth of 1.
  float focal_px() const { return clip_from_view[1][1] * size_px.y / 2; }

  /// The same at any depth, in either projection.
  float pixels_per_unit(float depth) const;

  /// The way that it faces, and the line of sight through a point. Both are of unit length.
  glm::vec3 forward() const;
  glm::vec3 direction_to(glm::vec3 point) const;

  /// Pixels count from the top left. The ray starts at the eye, or in an orthographic view on the near plane.
  Ray ray_through(glm::vec2 pixel) const;
  glm::vec2 pixel_of(glm::vec3 point) const;
};

View make_view(const glm::mat4& view_from_world, const glm::mat4& clip_from_view, glm::vec2 size_px);

/// A camera that looks at a point from a distance.
struct Orbit {
  glm::vec3 target{};
  float distance = 10;
  float yaw_rad = 0;    ///< At 0 the eye is on the target's +z side; it grows toward +x.
  float pitch_rad = 0;  ///< Above the horizon.
  float fov_y_rad = 0.7854F;
  bool orthographic = false;  ///< It then shows the plane of the target as large as the perspective one does.

  glm::vec3 eye() const;

  /// `centre_px`, counted from the middle of the picture toward the right and the bottom, is where the target
  /// appears: it lets a scene sit in the middle of what a panel leaves free.
  View view(glm::vec2 size_px, float near_plane, float far_plane, glm::vec2 centre_px = {}) const;

  /// Keeps the angles, and moves so that the box just fits a picture of this width over height.
  void frame(glm::vec3 box_min, glm::vec3 box_max, float aspect);
};

struct Camera2D {
  glm::dvec2 centre{};     ///< A point of the world...
  glm::dvec2 centre_px{};  ///< ...and where it appears.
  double zoom = 1;         ///< Pixels for each of the world's units.
  double clockwise_rad = 0;

  glm::dvec2 pixel_of(glm::dvec2 point) const { return centre_px + axes() * (point - centre); }
  glm::dvec2 point_at(glm::dvec2 pixel) const { return centre + glm::inverse(axes()) * (pixel - centre_px); }

  glm::mat3 pixel_from_world() const {
    glm::dmat3 transform(axes());
    transform[2] = {pixel_of({0, 0}), 1};
    return transform;
  }

  /// Sets the zoom and the angle, and keeps what is under `pixel` in its place.
  void change_about(glm::dvec2 pixel, double new_zoom, double new_rad) {
    const glm::dvec2 held = point_at(pixel);
    zoom = new_zoom;
    clockwise_rad = new_rad;
    centre += held - point_at(pixel);
  }

 private:
  glm::dmat2 axes() const {
    const glm::dvec2 across = zoom * glm::dvec2(std::cos(clockwise_rad), std::sin(clockwise_rad));
    return {across, {-across.y, across.x}};
  }
};

}  // namespace zoetrope::scene
