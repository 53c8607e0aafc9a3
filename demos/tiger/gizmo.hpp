// Posing in the view: drag a part and it follows the pointer, or drag one of its three rings to change one
// angle.
#pragma once

#include <imgui.h>

#include "zoetrope/rig/aim.hpp"

#include "studio.hpp"

namespace zoetrope::rig::demo {

inline constexpr std::array<ImU32, 3> axis_colors = {IM_COL32(255, 99, 99, 255), IM_COL32(150, 235, 95, 255),
                                                     IM_COL32(95, 165, 255, 255)};

/// The creature as it was last shown.
struct Sight {
  scene::View view;  ///< In the rig's units.
  std::vector<glm::mat4> world;
  float pixel_ratio = 1;
};

class Gizmo {
 public:
  /// Returns whether the event was for it, and not for the camera. There are rings only if `rings`.
  bool on_event(const app::Event& event, Studio& studio, const Sight& sight, bool rings);

  /// The selected part's rings, under the panels.
  void draw(const Studio& studio, const Sight& sight) const;

  bool dragging() const { return grip_ != Grip::nothing; }

  /// Whether the last release ended a click or a tap on nothing.
  bool tapped_beside() const { return tapped_beside_; }
  int hovered_part() const { return hovered_part_; }

 private:
  enum class Grip { nothing, part, ring };

  bool press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool rings);
  void drag_ring(const app::Event& event, Studio& studio, const Sight& sight);
  void drag_part(Studio& studio, const Sight& sight) const;

  Grip grip_ = Grip::nothing;
  int hovered_part_ = none;
  int axis_ = none;  ///< The ring under the pointer, or in its grip.
  Hit held_;
  glm::vec2 goal_px_{};
  float travel_px_ = 0;
  bool tapped_beside_ = false;

  glm::vec3 grip_direction_{};  ///< From the pivot to where the ring is held.
  float angle_deg_ = 0;
};

}  // namespace zoetrope::rig::demo
