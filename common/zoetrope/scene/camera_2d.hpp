// A camera for a flat world. x runs right and y runs down, in the world and on the screen.
#pragma once

#include <cmath>

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace zoetrope::scene {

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
