// The animation's time, which the user can pause, step, scrub and speed up.
#pragma once

#include <algorithm>

namespace zoetrope::app {

struct Clock {
  /// A longer frame counts as this long, so that a hitch or a hidden tab makes no leap.
  static constexpr double longest_frame_s = 1.0 / 20;

  double time_s = 0;
  float speed = 1;
  bool paused = false;

  void advance(double real_delta_s) {
    if (!paused) time_s += std::min(real_delta_s, longest_frame_s) * speed;
  }

  /// Pauses and moves by `delta_s`, to no earlier than 0.
  void step(double delta_s) {
    paused = true;
    time_s = std::max(time_s + delta_s, 0.0);
  }
};

}  // namespace zoetrope::app
