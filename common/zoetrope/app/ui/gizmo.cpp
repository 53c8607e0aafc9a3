#include "zoetrope/app/ui/gizmo.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

#include "zoetrope/app/ui/theme.hpp"

namespace zoetrope::app::ui {
namespace {

constexpr int ring_segments = 64;
constexpr std::array<float, 3> ring_radii_pt = {72, 63, 54};

struct Ring {
  Ring(const Gimbal& gimbal, int index)
      : view(gimbal.view),
        pivot(gimbal.pivot),
        axis(gimbal.axes[index]),
        toward_eye(-view.direction_to(pivot)),
        radius(ring_radii_pt[index] * gimbal.pixel_ratio /
               view.pixels_per_unit(glm::distance(pivot, view.eye))) {}

  glm::vec3 direction(int segment) const {
    const glm::vec3 first =
        glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    return glm::angleAxis(2 * std::numbers::pi_v<float> * static_cast<float>(segment) / ring_segments, axis) *
           first;
  }
  glm::vec2 pixel(glm::vec3 toward) const { return view.pixel_of(pivot + toward * radius); }
  bool faces_eye(glm::vec3 toward) const { return glm::dot(toward, toward_eye) > -0.35F; }

  const scene::View& view;
  glm::vec3 pivot;
  glm::vec3 axis;
  glm::vec3 toward_eye;
  float radius;
};

}  // namespace

bool Gizmo::hover(const Gimbal& gimbal, glm::vec2 pixel) {
  constexpr float reach_pt = 8;
  axis_ = -1;
  float nearest_px = reach_pt * gimbal.pixel_ratio;
  for (int axis = 0; axis < 3; ++axis) {
    const Ring ring(gimbal, axis);
    for (int segment = 0; segment < ring_segments; ++segment) {
      const glm::vec3 direction = ring.direction(segment);
      const float away_px = glm::distance(ring.pixel(direction), pixel);
      if (away_px >= nearest_px || !ring.faces_eye(direction)) continue;
      nearest_px = away_px;
      axis_ = axis;
      grip_direction_ = direction;
    }
  }
  return axis_ >= 0;
}

bool Gizmo::press(const Gimbal& gimbal, glm::vec2 pixel) {
  held_ = hover(gimbal, pixel);
  if (held_) angle_deg_ = gimbal.angles_deg[axis_];
  return held_;
}

float Gizmo::drag(const Gimbal& gimbal, const Event& event) {
  // The pointer's motion along the ring where it is held. Seen from the face, that place goes round with it.
  const Ring ring(gimbal, axis_);
  const glm::vec2 center_px = gimbal.view.pixel_of(ring.pivot);
  const float facing = glm::dot(ring.axis, ring.toward_eye);
  float turn_rad = 0;
  if (std::abs(facing) > 0.4F) {
    const glm::vec2 from = event.position - event.delta - center_px;
    const glm::vec2 to = event.position - center_px;
    turn_rad = std::atan2(from.y * to.x - from.x * to.y, glm::dot(from, to)) * glm::sign(facing);
  } else {
    const glm::vec2 along = ring.pixel(glm::cross(ring.axis, ring.toward_eye)) - center_px;
    turn_rad = glm::dot(event.delta, along) / std::max(glm::dot(along, along), 1.0F);
  }
  grip_direction_ = glm::angleAxis(turn_rad, ring.axis) * grip_direction_;
  angle_deg_ += glm::degrees(turn_rad);

  constexpr float notch_deg = 15;
  return event.modifiers.shift ? std::round(angle_deg_ / notch_deg) * notch_deg : angle_deg_;
}

void Gizmo::draw(const Gimbal& gimbal, bool rings) const {
  if ((gimbal.view.clip_from_world * glm::vec4(gimbal.pivot, 1)).w <= 0) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto point = [&](glm::vec2 pixel) {
    return ImVec2(pixel.x / gimbal.pixel_ratio, pixel.y / gimbal.pixel_ratio);
  };
  const ImVec2 pivot = point(gimbal.view.pixel_of(gimbal.pivot));

  for (int axis = 0; axis < 3 && rings; ++axis) {
    if (held_ && axis != axis_) continue;
    const Ring ring(gimbal, axis);
    const float width = axis == axis_ ? 4.5F : 2.5F;
    for (const bool outline : {true, false}) {
      for (int segment = 0; segment < ring_segments; ++segment) {
        const bool near = held_ || ring.faces_eye(ring.direction(segment));
        if (outline && !near) continue;
        const ImU32 tint =
            near ? axis_colors[axis] : (axis_colors[axis] & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 90);
        list.AddLine(point(ring.pixel(ring.direction(segment))),
                     point(ring.pixel(ring.direction(segment + 1))), outline ? gizmo_outline : tint,
                     outline ? width + 2
                     : near  ? width
                             : 1.5F);
      }
    }
    if (!held_) continue;
    const ImVec2 grip = point(ring.pixel(grip_direction_));
    list.AddLine(pivot, grip, axis_colors[axis], 2);
    std::array<char, 24> figure{};
    std::snprintf(figure.data(), figure.size(), "%c %.1f°", "XYZ"[axis], gimbal.angles_deg[axis]);
    const ImVec2 size = ImGui::CalcTextSize(figure.data());
    const ImVec2 corner(pivot.x - size.x / 2, pivot.y - ring_radii_pt[0] - 32);
    list.AddRectFilled({corner.x - 7, corner.y - 3}, {corner.x + size.x + 7, corner.y + size.y + 3},
                       color::panel, 5);
    list.AddText(corner, color::text, figure.data());
  }
  list.AddCircleFilled(pivot, 5.5F, gizmo_outline);
  list.AddCircleFilled(pivot, 3.5F, color::text);
}

}  // namespace zoetrope::app::ui
