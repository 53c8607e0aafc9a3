// What each of Pace's levels gives up: first the pixels beyond a ratio of 1, then the demo's load, down to an
// eighth, and last a few more pixels.
#pragma once

#include <algorithm>
#include <cmath>

#include "zoetrope/app/loop/pace.hpp"

namespace zoetrope::app {

class QualitySteps {
 public:
  /// `full_ratio` is the display's own pixel ratio.
  QualitySteps(float full_ratio, bool can_resize, bool can_thin)
      : full_ratio_(full_ratio),
        surplus_(can_resize && full_ratio > 1
                     ? static_cast<int>(std::ceil(2 * Pace::levels_per_halving * std::log2(full_ratio)))
                     : 0),
        thinning_(can_thin ? 3 * Pace::levels_per_halving : 0),
        blurring_(can_resize ? 2 : 0) {}

  Pace::Levels levels() const { return {.most = surplus_ + thinning_ + blurring_, .cheap = surplus_}; }

  float pixel_ratio(int level) const {
    if (level < surplus_) return full_ratio_ * std::sqrt(share(level));
    return (surplus_ > 0 ? 1 : full_ratio_) *
           std::sqrt(share(std::clamp(level - surplus_ - thinning_, 0, blurring_)));
  }

  float load(int level) const { return share(std::clamp(level - surplus_, 0, thinning_)); }

 private:
  static float share(int levels) { return std::exp2(static_cast<float>(-levels) / Pace::levels_per_halving); }

  float full_ratio_;
  int surplus_;  ///< Levels of each kind, in the order that they are taken.
  int thinning_;
  int blurring_;
};

}  // namespace zoetrope::app
