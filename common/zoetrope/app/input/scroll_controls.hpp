// Steers a 2D camera: auto-scroll, which is a function of time, plus what the user drags, flings and steers.
#pragma once

#include <optional>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/io/box.hpp"

namespace zoetrope::app {

/// Positions are in the world's units.
class ScrollControls {
 public:
  struct Range {
    double pixels_per_unit = 1;  ///< At zoom 1.
    double least_zoom = 1;
    double most_zoom = 1;
    bool sideways_only = false;
    /// The user's moves stop at its edges, and auto-scroll turns back there.
    std::optional<io::GridBox> bounds;
  };

  /// Has the centre be here at this time.
  void place(glm::dvec2 centre, double time_s);
  void set_drift(glm::dvec2 per_second);
  void set_zoom(double zoom) { zoom_ = zoom; }

  bool on_event(const Event& event);
  void update(const Frame& frame, const Shell& shell, const Range& range);

  glm::dvec2 centre() const { return drifted().centre; }
  glm::dvec2 drift() const { return drift_; }
  double zoom() const { return zoom_; }

 private:
  struct Drifted {
    glm::dvec2 centre;
    glm::dvec2 way;  ///< -1 on an axis along which it is on its way back.
  };

  Drifted drifted() const;
  void rebase();
  void move_by_pixels(glm::dvec2 pixels);
  void zoom_about(glm::dvec2 pixel, double factor);

  glm::dvec2 base_{0, 0};
  double base_time_s_ = 0;
  double time_s_ = 0;
  glm::dvec2 drift_{0, 0};
  glm::dvec2 way_{1, 1};
  double zoom_ = 1;

  Range range_;
  glm::dvec2 size_px_{0, 0};
  bool held_ = false;
  glm::dvec2 dragged_px_{0, 0};  ///< Since the last frame.
  glm::dvec2 velocity_px_{0, 0};
};

}  // namespace zoetrope::app
