#include "steering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "zoetrope/app/ui/diagram.hpp"

namespace zoetrope::rig::demo {
namespace {

/// Closer together than the meadow's, so that a short run crosses one.
scene::Ground hills() {
  scene::Ground ground = scene::rolling_hills(30);
  ground.size_m = glm::dvec2(300);
  return ground;
}

}  // namespace

Steering::Steering(const Document& document, float scale, double start_s)
    : document_(document),
      scale_(scale),
      ground_(hills()),
      walker_(std::in_place, document.rig(), scale),
      revision_(document.revision()),
      time_s_(start_s) {}

glm::vec2 Steering::wanted_velocity(glm::vec2 keys, float delta_s) {
  const float walk = walker_->walk_m_s();
  const float run = walker_->run_m_s();
  pressed_s_ = keys == glm::vec2(0) ? 0 : pressed_s_ + delta_s;
  if (pressed_s_ > 0) {
    goal_m.reset();
    return glm::normalize(keys) * glm::mix(walk, run, glm::smoothstep(1.0F, 2.0F, pressed_s_));
  }
  if (!goal_m) return {};
  // It stops a little short, and its last steps carry it there.
  const glm::vec2 way = *goal_m - walker_->position_m;
  if (glm::length(way) > 0.2F + 0.4F * walk)
    return glm::normalize(way) * std::clamp(0.7F * glm::length(way), walk, run);
  goal_m.reset();
  return {};
}

void Steering::update(app::Shell& shell, float yaw_rad) {
  if (std::exchange(revision_, document_.revision()) != document_.revision()) {
    const auto [position_m, heading_rad] = std::pair(walker_->position_m, walker_->heading_rad);
    walker_.emplace(document_.rig(), scale_).position_m = position_m;
    walker_->heading_rad = heading_rad;
    waiting_state_ = none;
  }
  const auto held = [&](app::Key letter, app::Key arrow) {
    return !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeySuper &&
                   (shell.key_held(letter) || shell.key_held(arrow))
               ? 1.0F
               : 0.0F;
  };
  const glm::vec2 right(std::cos(yaw_rad), -std::sin(yaw_rad));
  const glm::vec2 keys = right * (held('d', app::key::right) - held('a', app::key::left)) +
                         glm::vec2(right.y, -right.x) * (held('w', app::key::up) - held('s', app::key::down));

  // Time that runs backward is not undone, and of a long leap only the end is played.
  constexpr double longest_leap_s = 300;
  constexpr double longest_step_s = 1.0 / 30;
  double left_s =
      std::clamp(shell.clock().time_s - std::exchange(time_s_, shell.clock().time_s), 0.0, longest_leap_s);
  do {
    const double step_s = std::min(left_s, longest_step_s);
    walker_->steer(wanted_velocity(keys, static_cast<float>(step_s)));
    walker_->advance(step_s, ground_);
    left_s -= step_s;
  } while (left_s > 0);
  if (waiting_state_ != none && walker_->speed_m_s() < 0.5F * walker_->walk_m_s())
    walker_->request(std::exchange(waiting_state_, none));
}

void Steering::request(int state) {
  goal_m.reset();
  waiting_state_ = state;
}

bool Steering::on_event(const app::Event& event, const scene::View& view, float pixel_ratio) {
  constexpr float tap_pt = 6;
  constexpr float reach_m = 400;
  if (event.kind == app::Event::Kind::press) travel_px_ = 0;
  if (event.kind == app::Event::Kind::drag) travel_px_ += glm::length(event.delta);
  if (event.kind != app::Event::Kind::release || event.cancelled || travel_px_ > tap_pt * pixel_ratio)
    return false;
  const std::optional<glm::vec3> hit =
      ground_.hit(view.ray_through(event.position), walker_->position_m, 0, reach_m);
  if (hit) goal_m = walker_->position_m + glm::dvec2(hit->x, hit->z);
  return hit.has_value();
}

scene::Orbit Steering::following(scene::Orbit orbit) const {
  constexpr float clearance_m = 1.2F;
  orbit.target.y += walker_->placement()[3].y;
  const glm::vec3 eye = orbit.eye();
  const float lowest_y = ground_.height_at(walker_->position_m + glm::dvec2(eye.x, eye.z)) + clearance_m;
  orbit.pitch_rad = std::max(
      orbit.pitch_rad, std::asin(std::clamp((lowest_y - orbit.target.y) / orbit.distance, -1.0F, 0.9F)));
  return orbit;
}

void Steering::draw_goal(const scene::View& view) const {
  constexpr int segments = 28;
  constexpr double radius_m = 0.4;
  if (!goal_m) return;
  std::array<ImVec2, segments> ring;
  for (int i = 0; i < segments; ++i) {
    const double angle_rad = 2 * std::numbers::pi * i / segments;
    const glm::dvec2 point_m = *goal_m + glm::dvec2(std::cos(angle_rad), std::sin(angle_rad)) * radius_m;
    const glm::vec2 near = point_m - walker_->position_m;
    const glm::vec3 point(near.x, ground_.height_at(point_m) + 0.1F, near.y);
    if ((view.clip_from_world * glm::vec4(point, 1)).w <= 0) return;
    ring[i] = app::ui::to_imgui(app::ui::place_of(view, point));
  }
  for (int i = 0; i < segments; ++i)
    ImGui::GetBackgroundDrawList()->AddLine(ring[i], ring[(i + 1) % segments], app::ui::color::accent, 2.5F);
}

}  // namespace zoetrope::rig::demo
