// Zoom, pan and rotation of a flat picture, in the part of the window that the panels leave free.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::patch::demo {

class Framing {
 public:
  static constexpr float least_zoom = 0.02F;
  static constexpr float most_zoom = 64;

  void declare(app::Options& options);

  /// Call each frame, before the rest.
  void frame(const app::Frame& frame, glm::vec2 content_size);

  /// Its world is the content's pixels.
  scene::Camera2D camera() const;
  bool hits_content(glm::vec2 window_position) const;

  /// How wide the content shows, at most as wide as the free part.
  float shown_width() const;

  float zoom() const;
  void zoom_by(float factor, glm::vec2 window_position);
  void zoom_to(float zoom) { zoom_by(zoom / this->zoom(), centre_); }
  float degrees() const { return degrees_; }
  void turn_by(float degrees, glm::vec2 window_position);
  void turn_to(float degrees) { turn_by(degrees - degrees_, centre_); }
  void pan_by(glm::vec2 delta) { pan_ += delta; }
  void fit();

 private:
  void change_about(glm::vec2 window_position, float new_zoom, float new_degrees);

  float zoom_ = 0;  ///< 0 fits the content.
  float degrees_ = 0;
  glm::vec2 pan_{};

  glm::vec2 content_{1};
  glm::vec2 room_{1};
  glm::vec2 centre_{};
};

}  // namespace zoetrope::patch::demo
