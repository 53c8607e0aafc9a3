// Editing in the view. Drag a part and it follows the pointer; drag a ring or a handle to change one angle or
// length. While a key is held these change its pose, and at rest they change the creature itself.
#pragma once

#include "zoetrope/app/ui/gizmo.hpp"
#include "zoetrope/app/ui/handles.hpp"

#include "grip.hpp"

namespace zoetrope::rig::demo {

class Posing {
 public:
  /// Returns whether the event was for it, and not for the camera. There are rings and handles only if
  /// `gizmos`.
  bool on_event(const app::Event& event, Studio& studio, const Sight& sight, bool gizmos);

  /// The selected part's rings or handles, under the panels.
  void draw(const Studio& studio, const Sight& sight) const;

  bool dragging() const { return grip_.has_value(); }

  /// Whether the last release ended a click or a tap on nothing.
  bool tapped_beside() const { return tapped_beside_; }
  int hovered_part() const { return hovered_part_; }

 private:
  bool press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool gizmos);
  void hover(glm::vec2 pixel, const Studio& studio, const Sight& sight, bool gizmos);
  void drag(const app::Event& event, Studio& studio, const Sight& sight);
  void let_go();

  app::ui::Gizmo rings_;
  app::ui::Handles handles_;
  app::ui::Handle handle_;  ///< The one that is held, as it was at the press.
  std::optional<Grip> grip_;
  std::array<int, 5> gripped_{};  ///< What was being edited at the press, to notice if that goes.
  Hit held_;                      ///< Where the part itself is held, if it is.
  glm::vec3 held_at_{};           ///< The same point in the creature's space, at the press.
  glm::vec2 goal_px_{};
  int hovered_part_ = none;
  float travel_px_ = 0;
  bool tapped_beside_ = false;
};

/// Adds where the selected part's handles are, in points.
void describe_handles(const Studio& studio, const Sight& sight, io::Json& state);

}  // namespace zoetrope::rig::demo
