#include "zoetrope/app/input/gestures.hpp"

#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

namespace zoetrope::app {

using Kind = Event::Kind;
using Raw = RawInput::Kind;

void Gestures::feed(const RawInput& input, bool over_panel, std::vector<Event>& events) {
  const std::size_t first = events.size();
  if (input.pointer == RawInput::Pointer::finger) {
    feed_finger(input, over_panel, events);
  } else {
    feed_mouse(input, over_panel, events);
  }
  for (std::size_t i = first; i < events.size(); ++i) events[i].modifiers = input.modifiers;
}

void Gestures::feed_mouse(const RawInput& input, bool over_panel, std::vector<Event>& events) {
  constexpr float zoom_per_notch = 1.15F;
  const bool is_left = input.pointer == RawInput::Pointer::left_button;
  const glm::vec2 delta = input.position - mouse_;
  mouse_ = input.position;

  if (input.kind == Raw::pointer_down && !over_panel && !button_) {
    button_ = input.pointer;
    if (is_left) events.push_back({Kind::press, mouse_});
  } else if (input.kind == Raw::pointer_up && button_ == input.pointer) {
    button_.reset();
    if (is_left) events.push_back({Kind::release, mouse_});
  } else if (input.kind == Raw::pointer_move && button_) {
    events.push_back({button_ == RawInput::Pointer::left_button ? Kind::drag : Kind::pan, mouse_, delta});
  } else if (input.kind == Raw::pointer_move && !over_panel) {
    events.push_back({Kind::hover, mouse_, delta});
  } else if (input.kind == Raw::wheel && !over_panel) {
    events.push_back(
        {.kind = Kind::zoom, .position = mouse_, .factor = std::pow(zoom_per_notch, input.notches)});
  }
}

void Gestures::feed_finger(const RawInput& input, bool over_panel, std::vector<Event>& events) {
  if (input.kind == Raw::pointer_down) {
    if (finger_count_ == fingers_.size() || (finger_count_ == 0 && over_panel)) return;
    if (finger_drags_)
      events.push_back({.kind = Kind::release, .position = fingers_[0].position, .cancelled = true});
    finger_drags_ = finger_count_ == 0 && !input.pinches;
    fingers_[finger_count_++] = {input.finger, input.position};
    if (finger_drags_) events.push_back({Kind::press, input.position});
    return;
  }

  std::size_t index = 0;
  while (index < finger_count_ && fingers_[index].id != input.finger) ++index;
  if (index == finger_count_ || input.kind == Raw::wheel) return;

  if (input.kind == Raw::pointer_up) {
    if (std::exchange(finger_drags_, false)) events.push_back({Kind::release, input.position});
    fingers_[index] = fingers_[--finger_count_];
  } else if (finger_count_ == 2) {
    move_pair(index, input.position, events);
  } else {
    if (finger_drags_) events.push_back({Kind::drag, input.position, input.position - fingers_[0].position});
    fingers_[0].position = input.position;
  }
}

void Gestures::move_pair(std::size_t moved, glm::vec2 position, std::vector<Event>& events) {
  const glm::vec2 still = fingers_[1 - moved].position;
  const glm::vec2 before = std::exchange(fingers_[moved].position, position) - still;
  const glm::vec2 after = position - still;
  const glm::vec2 centre = still + after / 2.0F;
  events.push_back({Kind::pan, centre, (after - before) / 2.0F});
  if (glm::length(before) < 1 || glm::length(after) < 1) return;
  const float angle_rad = std::atan2(before.x * after.y - before.y * after.x, glm::dot(before, after));
  events.push_back(
      {.kind = Kind::zoom, .position = centre, .factor = glm::length(after) / glm::length(before)});
  events.push_back({.kind = Kind::twist, .position = centre, .angle_rad = angle_rad});
}

}  // namespace zoetrope::app
