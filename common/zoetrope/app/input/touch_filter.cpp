#include "zoetrope/app/input/touch_filter.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace zoetrope::app {

bool TouchFilter::feed(const RawInput& input, bool over_panel, float pixel_ratio,
                       std::vector<RawInput>& out) {
  if (input.pointer != RawInput::Pointer::finger) {
    out.push_back(input);
    return false;
  }
  const bool lands = input.kind == RawInput::Kind::pointer_down;
  fingers_ = std::max(fingers_ + int{lands} - int{input.kind == RawInput::Kind::pointer_up}, 0);
  const bool is_first = lands && state_ == State::lifted;
  if (is_first) {
    state_ = State::undecided;
    landing_ = input;
    out.emplace_back(input).kind = RawInput::Kind::pointer_move;
  } else if (state_ == State::undecided) {
    decide(input, over_panel, pixel_ratio, out);
  } else if (state_ == State::scrolling) {
    scroll(input, pixel_ratio, out);
  } else {
    out.push_back(input);
  }
  if (fingers_ == 0) state_ = State::lifted;
  return is_first;
}

void TouchFilter::decide(const RawInput& input, bool over_panel, float pixel_ratio,
                         std::vector<RawInput>& out) {
  constexpr float slop_pt = 8;
  const glm::vec2 way = input.position - landing_.position;
  const bool moves = input.kind == RawInput::Kind::pointer_move;
  if (moves && (input.finger != landing_.finger || glm::length(way) < slop_pt * pixel_ratio)) return;
  if (moves && over_panel && std::abs(way.y) > std::abs(way.x)) {
    state_ = State::scrolling;
    scrolled_to_ = landing_.position.y;
    return scroll(input, pixel_ratio, out);
  }
  state_ = State::passing;
  landing_.pinches = input.kind == RawInput::Kind::pointer_down;
  out.push_back(landing_);
  out.emplace_back(input).pinches = landing_.pinches;
}

void TouchFilter::scroll(const RawInput& input, float pixel_ratio, std::vector<RawInput>& out) {
  constexpr float points_per_notch = 80;  // Dear ImGui scrolls by five lines.
  if (input.finger != landing_.finger) return;
  const float points = std::round((input.position.y - scrolled_to_) / pixel_ratio);
  scrolled_to_ += points * pixel_ratio;
  RawInput& wheel = out.emplace_back(landing_);
  wheel.kind = RawInput::Kind::wheel;
  wheel.notches = points / points_per_notch;
  if (input.kind == RawInput::Kind::pointer_up) out.push_back(input);
}

}  // namespace zoetrope::app
