// Holds a finger's press back until it is known to be one, and not the start of a scroll or a pinch.
#pragma once

#include <vector>

#include "zoetrope/app/input/raw_input.hpp"

namespace zoetrope::app {

class TouchFilter {
 public:
  /// Appends what `input` comes to. A first finger only hovers as it lands; then this returns true, and
  /// `over_panel` has to be found out before the next call. A vertical swipe on a panel becomes the wheel.
  bool feed(const RawInput& input, bool over_panel, float pixel_ratio, std::vector<RawInput>& out);

 private:
  enum class State { lifted, undecided, scrolling, passing };

  void decide(const RawInput& input, bool over_panel, float pixel_ratio, std::vector<RawInput>& out);
  void scroll(const RawInput& input, float pixel_ratio, std::vector<RawInput>& out);

  State state_ = State::lifted;
  RawInput landing_;       ///< Of the first finger.
  float scrolled_to_ = 0;  ///< The finger's y, as far as the panel has followed.
  int fingers_ = 0;
};

}  // namespace zoetrope::app
