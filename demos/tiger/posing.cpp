#include "posing.hpp"

#include <cmath>

#include "zoetrope/rig/hierarchy.hpp"

namespace zoetrope::rig::demo {
namespace {

constexpr float click_pt = 3;  ///< A pointer that moves less than this has clicked, not dragged.

bool has_rings(const Studio& studio) { return studio.cursor().part != none && studio.holding(); }

app::ui::Gimbal gimbal_of(const Studio& studio, const Sight& sight) {
  const int part = studio.cursor().part;
  return {sight.view, sight.pixel_ratio, sight.world[part][3],
          gimbal_axes(studio.rig(), studio.player.posture().pose, sight.world, part),
          studio.document.key().pose.rotations_deg[part]};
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

bool Posing::press(glm::vec2 pixel, Studio& studio, const Sight& sight, bool rings) {
  travel_px_ = 0;
  gizmo_ = {};
  if (rings && gizmo_.press(gimbal_of(studio, sight), pixel)) return true;
  held_ = pick(studio.rig(), sight.world, sight.view.ray_through(pixel));
  if (held_.part == none) return false;
  held_.point = handle_of(studio.rig().parts[held_.part], held_.point);
  goal_px_ = sight.view.pixel_of(sight.world[held_.part] * glm::vec4(held_.point, 1));
  studio.select_part(held_.part);
  studio.player.hold();
  return true;
}

void Posing::let_go() {
  gizmo_.release();
  held_ = {};
}

void Posing::drag_ring(const app::Event& event, Studio& studio, const Sight& sight) {
  const float angle_deg = gizmo_.drag(gimbal_of(studio, sight), event);
  studio.adjust_pose("turning a part",
                     [part = studio.cursor().part, axis = gizmo_.axis(), angle_deg](Pose& pose) {
                       pose.rotations_deg[part][axis] = tidy(glm::vec3(angle_deg)).x;
                     });
}

void Posing::drag_part(Studio& studio, const Sight& sight) const {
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

bool Posing::on_event(const app::Event& event, Studio& studio, const Sight& sight, bool rings) {
  using Kind = app::Event::Kind;
  if (sight.world.size() != studio.rig().parts.size() || studio.cursor().part == none) let_go();
  if (sight.world.size() != studio.rig().parts.size()) return false;
  rings = rings && has_rings(studio);
  const bool clicked = travel_px_ < click_pt * sight.pixel_ratio;
  if (event.kind == Kind::press) return press(event.position, studio, sight, rings);
  if (event.kind == Kind::hover) {
    gizmo_ = {};
    const bool on_ring = rings && gizmo_.hover(gimbal_of(studio, sight), event.position);
    hovered_part_ =
        on_ring ? none : pick(studio.rig(), sight.world, sight.view.ray_through(event.position)).part;
  } else if (event.kind == Kind::drag) {
    travel_px_ += glm::length(event.delta);
    goal_px_ += event.delta;
    hovered_part_ = none;
    if (gizmo_.held()) drag_ring(event, studio, sight);
    if (held_.part != none && travel_px_ >= click_pt * sight.pixel_ratio) drag_part(studio, sight);
    return dragging();
  } else if (event.kind == Kind::release) {
    tapped_beside_ = !dragging() && clicked && !event.cancelled;
    if (tapped_beside_) studio.select_part(none);
    if (dragging() && event.cancelled) studio.cancel_drag();
    let_go();
  }
  return false;
}

void Posing::draw(const Studio& studio, const Sight& sight) const {
  if (has_rings(studio)) gizmo_.draw(gimbal_of(studio, sight), held_.part == none);
}

}  // namespace zoetrope::rig::demo
