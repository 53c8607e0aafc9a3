#include "zoetrope/patch/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::patch {
namespace {

/// Keeps a time that is meant to be a frame's start from being rounded into the frame before.
constexpr double slack_ms = 1e-4;

int steps_in_loop(const Tag& tag) {
  const bool turns = tag.direction == Direction::pingpong || tag.direction == Direction::pingpong_reverse;
  return turns ? std::max(1, 2 * (tag.to - tag.from)) : tag.to - tag.from + 1;
}

int frame_of_step(const Tag& tag, int step) {
  const int span = tag.to - tag.from;
  const int along = step <= span ? step : 2 * span - step;
  const bool reversed = tag.direction == Direction::reverse || tag.direction == Direction::pingpong_reverse;
  return reversed ? tag.to - along : tag.from + along;
}

}  // namespace

int Timeline::frame_at(double seconds, const Tag& tag) const {
  const int steps = steps_in_loop(tag);
  double loop_ms = 0;
  for (int step = 0; step < steps; ++step) loop_ms += durations_ms[frame_of_step(tag, step)];

  double left_ms = std::fmod(seconds * 1000 + slack_ms, loop_ms);
  if (left_ms < 0) left_ms += loop_ms;
  for (int step = 0; step < steps - 1; ++step) {
    left_ms -= durations_ms[frame_of_step(tag, step)];
    if (left_ms < 0) return frame_of_step(tag, step);
  }
  return frame_of_step(tag, steps - 1);
}

double Timeline::start_seconds(int frame, const Tag& tag) const {
  double start_ms = 0;
  for (int step = 0; step < steps_in_loop(tag); ++step) {
    if (frame_of_step(tag, step) == frame) return start_ms / 1000;
    start_ms += durations_ms[frame_of_step(tag, step)];
  }
  return 0;
}

}  // namespace zoetrope::patch
