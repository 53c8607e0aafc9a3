#include "gizmo.hpp"

#include <cmath>
#include <cstdio>
#include <numbers>

#include "zoetrope/app/ui/theme.hpp"
#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {
namespace {

constexpr int ring_segments = 64;
constexpr std::array<float, 3> ring_radii_pt = {72, 63, 54};
constexpr float reach_pt = 8;
constexpr float click_pt = 3;  ///< A pointer that moves less than this has clicked, not dragged.

/// One of the selected part's rings, of a constant size on screen.
struct Ring {
  Ring(const Studio& studio, const Sight& sight, int index)
      : view(sight.view),
        pivot(sight.world[studio.cursor().part][3]),
        axis(gimbal_axes(studio.rig(), studio.player.posture().pose, sight.world,
                         studio.cursor().part)[index]),
        radius(ring_radii_pt[index] * sight.pixel_ratio * glm::distance(pivot, view.eye) / view.focal_px()) {}

  glm::vec3 direction(int segment) const {
    const glm::vec3 first =
        glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    return glm::angleAxis(2 * std::numbers::pi_v<float> * static_cast<float>(segment) / ring_segments, axis) *
           first;
  }
  glm::vec2 pixel(glm::vec3 toward) const { return view.pixel_of(pivot + toward * radius); }
  bool faces_eye(glm::vec3 toward) const {
    return glm::dot(toward, glm::normalize(view.eye - pivot)) > -0.35F;
  }

  const scene::View& view;
  glm::vec3 pivot;
  glm::vec3 axis;
  float radius;
};

struct RingHit {
  int axis = none;
  glm::vec3 direction{};
};

RingHit ring_at(glm::vec2 pixel, const Studio& studio, const Sight& sight) {
  RingHit hit;
  if (studio.cursor().part == none || !studio.holding()) return hit;
  float nearest_px = reach_pt * sight.pixel_ratio;
  for (int axis = 0; axis < 3; ++axis) {
    const Ring ring(studio, sight, axis);
    for (int segment = 0; segment < ring_segments; ++segment) {
      const glm::vec3 direction = ring.direction(segment);
      const float away_px = glm::distance(ring.pixel(direction), pixel);
      if (away_px >= nearest_px || !ring.faces_eye(direction)) continue;
      nearest_px = away_px;
      hit = {axis, direction};
    }
  }
  return hit;
}

/// A limb is held by its centre line, so that dragging swings it and does not twist it.
glm::vec3 handle_of(const Part& part, glm::vec3 point) {
  const float offset = glm::length(part.center);
  const glm::vec3 along = part.center / std::max(offset, 1e-6F);
  const float longest = std::max(part.size.x, std::max(part.size.y, part.size.z));
  const bool limb = glm::length(along * part.size) > 0.97F * longest;
  return limb ? along * std::max(glm::dot(point, along), offset) : point;
}

glm::vec3 tidy(glm::vec3 angles_deg) {
  return glm::clamp(glm::round(angles_deg * 10.0F) / 10.0F, -largest_angle_deg, largest_angle_deg);
}

}  // namespace

bool Gizmo::press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool rings) {
  travel_px_ = 0;
  const RingHit ring = rings ? ring_at(pixel, studio, sight) : RingHit{};
  axis_ = ring.axis;
  if (axis_ != none) {
    grip_ = Grip::ring;
    grip_direction_ = ring.direction;
    angle_deg_ = studio.document.key().pose.rotations_deg[studio.cursor().part][axis_];
    return true;
  }
  held_ = pick(studio.rig(), sight.world, sight.view.ray_through(pixel));
  if (held_.part == none) return false;
  grip_ = Grip::part;
  held_.point = handle_of(studio.rig().parts[held_.part], held_.point);
  goal_px_ = sight.view.pixel_of(sight.world[held_.part] * glm::vec4(held_.point, 1));
  studio.select_part(held_.part);
  studio.player.hold();
  return true;
}

void Gizmo::drag_ring(const app::Event& event, Studio& studio, const Sight& sight) {
  // The pointer's motion along the ring where it is held. Seen from the face, that place goes round with it.
  const Ring ring(studio, sight, axis_);
  const glm::vec2 center_px = sight.view.pixel_of(ring.pivot);
  const float facing = glm::dot(ring.axis, glm::normalize(sight.view.eye - ring.pivot));
  float turn_rad = 0;
  if (std::abs(facing) > 0.4F) {
    const glm::vec2 from = event.position - event.delta - center_px;
    const glm::vec2 to = event.position - center_px;
    turn_rad = std::atan2(from.y * to.x - from.x * to.y, glm::dot(from, to)) * glm::sign(facing);
  } else {
    const glm::vec2 along = ring.pixel(glm::cross(ring.axis, sight.view.eye - ring.pivot) /
                                       glm::distance(sight.view.eye, ring.pivot)) -
                            center_px;
    turn_rad = glm::dot(event.delta, along) / std::max(glm::dot(along, along), 1.0F);
  }
  grip_direction_ = glm::angleAxis(turn_rad, ring.axis) * grip_direction_;
  angle_deg_ += glm::degrees(turn_rad);

  constexpr float notch_deg = 15;
  const float angle_deg = event.modifiers.shift ? std::round(angle_deg_ / notch_deg) * notch_deg : angle_deg_;
  studio.adjust_pose("turning a part", [part = studio.cursor().part, axis = axis_, angle_deg](Pose& pose) {
    pose.rotations_deg[part][axis] = tidy(glm::vec3(angle_deg)).x;
  });
}

void Gizmo::drag_part(Studio& studio, const Sight& sight) const {
  constexpr int refinements = 8;
  Posture posture = studio.player.posture();
  std::vector<glm::mat4> world = sight.world;
  glm::vec3 angles_deg = studio.document.key().pose.rotations_deg[held_.part];
  for (int i = 0; i < refinements; ++i) {
    compose(studio.rig(), posture, world);
    const glm::vec3 turn_deg = turn_toward(studio.rig(), posture.pose, world, held_, sight.view, goal_px_);
    if (!std::isfinite(turn_deg.x + turn_deg.y + turn_deg.z)) return;
    posture.pose.rotations_deg[held_.part] += turn_deg;
    angles_deg += turn_deg;
  }
  studio.adjust_pose("turning a part", [part = held_.part, angles_deg](Pose& pose) {
    pose.rotations_deg[part] = tidy(angles_deg);
  });
}

bool Gizmo::on_event(const app::Event& event, Studio& studio, const Sight& sight, bool rings) {
  using Kind = app::Event::Kind;
  if (sight.world.size() != studio.rig().parts.size() || studio.cursor().part == none) grip_ = Grip::nothing;
  if (sight.world.size() != studio.rig().parts.size()) return false;
  const bool clicked = travel_px_ < click_pt * sight.pixel_ratio;
  if (event.kind == Kind::press) return press(event.position, studio, sight, rings);
  if (event.kind == Kind::hover) {
    axis_ = rings ? ring_at(event.position, studio, sight).axis : none;
    hovered_part_ =
        axis_ != none ? none : pick(studio.rig(), sight.world, sight.view.ray_through(event.position)).part;
  } else if (event.kind == Kind::drag) {
    travel_px_ += glm::length(event.delta);
    goal_px_ += event.delta;
    hovered_part_ = none;
    if (grip_ == Grip::ring) drag_ring(event, studio, sight);
    if (grip_ == Grip::part && travel_px_ >= click_pt * sight.pixel_ratio) drag_part(studio, sight);
    return dragging();
  } else if (event.kind == Kind::release) {
    tapped_beside_ = !dragging() && clicked && !event.cancelled;
    if (tapped_beside_) studio.select_part(none);
    if (dragging() && event.cancelled) studio.cancel_drag();
    grip_ = Grip::nothing;
  }
  return false;
}

void Gizmo::draw(const Studio& studio, const Sight& sight) const {
  const int part = studio.cursor().part;
  if (part == none || !studio.holding() || (sight.view.clip_from_world * sight.world[part][3]).w <= 0) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const auto point = [&](glm::vec2 pixel) {
    return ImVec2(pixel.x / sight.pixel_ratio, pixel.y / sight.pixel_ratio);
  };
  const ImVec2 pivot = point(sight.view.pixel_of(sight.world[part][3]));
  constexpr ImU32 shade = IM_COL32(10, 12, 20, 130);

  for (int axis = 0; axis < 3 && grip_ != Grip::part; ++axis) {
    if (grip_ == Grip::ring && axis != axis_) continue;
    const Ring ring(studio, sight, axis);
    const float width = axis == axis_ ? 4.5F : 2.5F;
    for (const bool outline : {true, false}) {
      for (int segment = 0; segment < ring_segments; ++segment) {
        const bool near = grip_ == Grip::ring || ring.faces_eye(ring.direction(segment));
        if (outline && !near) continue;
        const ImU32 tint =
            near ? axis_colors[axis] : (axis_colors[axis] & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 90);
        list.AddLine(point(ring.pixel(ring.direction(segment))),
                     point(ring.pixel(ring.direction(segment + 1))), outline ? shade : tint,
                     outline ? width + 2
                     : near  ? width
                             : 1.5F);
      }
    }
    if (grip_ != Grip::ring) continue;
    const ImVec2 grip = point(ring.pixel(grip_direction_));
    list.AddLine(pivot, grip, axis_colors[axis], 2);
    std::array<char, 24> figure{};
    std::snprintf(figure.data(), figure.size(), "%c %.1f°", "XYZ"[axis],
                  studio.document.key().pose.rotations_deg[part][axis]);
    const ImVec2 size = ImGui::CalcTextSize(figure.data());
    const ImVec2 corner(pivot.x - size.x / 2, pivot.y - ring_radii_pt[0] - 32);
    list.AddRectFilled({corner.x - 7, corner.y - 3}, {corner.x + size.x + 7, corner.y + size.y + 3},
                       app::ui::color::panel, 5);
    list.AddText(corner, app::ui::color::text, figure.data());
  }
  list.AddCircleFilled(pivot, 5.5F, shade);
  list.AddCircleFilled(pivot, 3.5F, app::ui::color::text);
}

}  // namespace zoetrope::rig::demo
