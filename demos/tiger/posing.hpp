// Posing in the view: drag a part and it follows the pointer, or drag one of its three rings to change one
// angle.
#pragma once

#include "zoetrope/app/ui/gizmo.hpp"
#include "zoetrope/rig/aim.hpp"

#include "studio.hpp"

namespace zoetrope::rig::demo {

/// The creature as it was last shown.
struct Sight {
  scene::View view;  ///< In the rig's units.
  std::vector<glm::mat4> world;
  float pixel_ratio = 1;
};

class Posing {
 public:
  /// Returns whether the event was for it, and not for the camera. There are rings only if `rings`.
  bool on_event(const app::Event& event, Studio& studio, const Sight& sight, bool rings);

  /// The selected part's rings, under the panels.
  void draw(const Studio& studio, const Sight& sight) const;

  bool dragging() const { return gizmo_.held() || held_.part != none; }

  /// Whether the last release ended a click or a tap on nothing.
  bool tapped_beside() const { return tapped_beside_; }
  int hovered_part() const { return hovered_part_; }

 private:
  bool press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool rings);
  void let_go();
  void drag_ring(const app::Event& event, Studio& studio, const Sight& sight);
  void drag_part(Studio& studio, const Sight& sight) const;

  app::ui::Gizmo gizmo_;
  int hovered_part_ = none;
  Hit held_;  ///< The part that is being dragged, if any.
  glm::vec2 goal_px_{};
  float travel_px_ = 0;
  bool tapped_beside_ = false;
};

}  // namespace zoetrope::rig::demo
