#include "zoetrope/app/input/scroll_controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

#include "zoetrope/scene/camera.hpp"

namespace zoetrope::app {
namespace {

constexpr double key_speed_points = 700;
constexpr double key_doublings_per_s = 1.5;
constexpr double coast_s = 0.45;  ///< How long a fling takes to lose 63% of its speed.
constexpr double grip_s = 0.05;   ///< Likewise, for the speed to follow a hand or a key.

}  // namespace

void ScrollControls::place(glm::dvec2 centre, double time_s) {
  base_ = centre;
  base_time_s_ = time_s;
  velocity_px_ = {0, 0};
}

ScrollControls::Drifted ScrollControls::drifted() const {
  Drifted now{base_ + way_ * drift_ * (time_s_ - base_time_s_), way_};
  for (int axis = 0; axis < 2 && range_.bounds; ++axis) {
    const double least = std::min(static_cast<double>(range_.bounds->min[axis]), base_[axis]);
    const double span = std::max(static_cast<double>(range_.bounds->max[axis]), base_[axis]) - least;
    if (span <= 0 || (now.centre[axis] >= least && now.centre[axis] <= least + span)) continue;
    const double lap = glm::mod(now.centre[axis] - least, 2 * span);
    now.centre[axis] = least + std::min(lap, 2 * span - lap);
    if (lap > span) now.way[axis] *= -1;
  }
  return now;
}

void ScrollControls::rebase() {
  const Drifted now = drifted();
  base_ = now.centre;
  way_ = now.way;
  base_time_s_ = time_s_;
}

void ScrollControls::set_drift(glm::dvec2 per_second) {
  rebase();
  way_ = {1, 1};
  drift_ = per_second;
}

bool ScrollControls::on_event(const Event& event) {
  using Kind = Event::Kind;
  switch (event.kind) {
    case Kind::press:
      held_ = true;
      velocity_px_ = {0, 0};
      return true;
    case Kind::release: held_ = false; return true;
    case Kind::drag:
    case Kind::pan: dragged_px_ -= event.delta; return true;
    case Kind::zoom: zoom_about(event.position, event.factor); return true;
    default: return false;
  }
}

void ScrollControls::update(const Frame& frame, const Shell& shell, const Range& range) {
  if (held_) base_time_s_ += frame.delta_s;  // Auto-scroll waits while the pointer is down.
  time_s_ = frame.time_s;
  range_ = range;
  size_px_ = frame.size;

  const auto axis = [&](Key less, Key also_less, Key more, Key also_more) {
    return (shell.key_held(more) || shell.key_held(also_more) ? 1.0 : 0.0) -
           (shell.key_held(less) || shell.key_held(also_less) ? 1.0 : 0.0);
  };
  const glm::dvec2 steering{axis(key::left, 'a', key::right, 'd'), axis(key::up, 'w', key::down, 's')};
  const double elapsed_s = frame.real_delta_s;
  zoom_about(size_px_ / 2.0, std::exp2(axis('-', '_', '+', '=') * key_doublings_per_s * elapsed_s));

  const auto approach = [&](glm::dvec2 wanted, double lag_s) {
    velocity_px_ = wanted + (velocity_px_ - wanted) * std::exp(-elapsed_s / lag_s);
  };
  if (held_ || dragged_px_ != glm::dvec2(0)) {
    move_by_pixels(dragged_px_);
    if (elapsed_s > 0) approach(dragged_px_ / elapsed_s, grip_s);
    dragged_px_ = {0, 0};
    return;
  }
  approach(steering * key_speed_points * double{frame.pixel_ratio},
           steering == glm::dvec2(0) ? coast_s : grip_s);
  if (std::hypot(velocity_px_.x, velocity_px_.y) < 4) velocity_px_ = {0, 0};
  move_by_pixels(velocity_px_ * elapsed_s);
}

void ScrollControls::move_by_pixels(glm::dvec2 pixels) {
  if (pixels == glm::dvec2(0)) return;
  if (range_.bounds) rebase();
  const glm::dvec2 from = centre();
  glm::dvec2 to = from + pixels / (zoom_ * range_.pixels_per_unit);
  if (range_.sideways_only) to.y = from.y;
  if (range_.bounds) {
    to = glm::clamp(to, glm::min(from, glm::dvec2(range_.bounds->min)),
                    glm::max(from, glm::dvec2(range_.bounds->max)));
  }
  base_ += to - from;
}

void ScrollControls::zoom_about(glm::dvec2 pixel, double factor) {
  const double before = std::exchange(zoom_, std::clamp(zoom_ * factor, range_.least_zoom, range_.most_zoom));
  if (zoom_ == before) return;
  scene::Camera2D camera{.centre_px = size_px_ / 2.0, .zoom = before};
  camera.change_about(pixel, zoom_, 0);
  move_by_pixels(camera.centre * zoom_);
}

}  // namespace zoetrope::app
