// A rotation gizmo: three rings of a constant size on screen, each of which changes one angle when dragged.
#pragma once

#include <array>

#include <imgui.h>

#include "zoetrope/app/input/event.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::app::ui {

inline constexpr std::array<ImU32, 3> axis_colors = {IM_COL32(255, 99, 99, 255), IM_COL32(150, 235, 95, 255),
                                                     IM_COL32(95, 165, 255, 255)};
inline constexpr ImU32 gizmo_outline = IM_COL32(10, 12, 20, 130);

/// What the rings turn, and how it is seen.
struct Gimbal {
  const scene::View& view;
  float pixel_ratio = 1;
  glm::vec3 pivot{};
  glm::mat3 axes{1};
  glm::vec3 angles_deg{};
};

class Gizmo {
 public:
  /// Lights the ring under the pointer, and returns whether there is one.
  bool hover(const Gimbal& gimbal, glm::vec2 pixel);

  /// Takes hold of the ring under the pointer, and returns whether there is one.
  bool press(const Gimbal& gimbal, glm::vec2 pixel);

  /// The held ring's angle after this drag. Shift snaps it to steps of 15 degrees.
  float drag(const Gimbal& gimbal, const Event& event);
  void release() { held_ = false; }

  bool held() const { return held_; }
  int axis() const { return axis_; }

  /// Under the panels. Without `rings`, only the pivot.
  void draw(const Gimbal& gimbal, bool rings) const;

 private:
  int axis_ = -1;  ///< The ring under the pointer, or in its grip.
  bool held_ = false;
  glm::vec3 grip_direction_{};  ///< From the pivot to where the ring is held.
  float angle_deg_ = 0;
};

}  // namespace zoetrope::app::ui
