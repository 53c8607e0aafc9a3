// Whole-number points and boxes, wide enough for a plane of any size. x runs right and y runs down.
#pragma once

#include "zoetrope/io/box.hpp"

namespace zoetrope::tiles {

using Point = glm::vec<2, std::int64_t>;

/// A bound that no view reaches.
inline constexpr std::int64_t endless = std::int64_t{1} << 45;

/// Rounds down on both sides of zero, where `/` rounds toward it. `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
  return -floor_div(-value, divisor);
}

/// In [0, divisor), for negative values too.
constexpr std::int64_t wrap(std::int64_t value, std::int64_t divisor) {
  return value - floor_div(value, divisor) * divisor;
}

/// From `min` up to, and not including, `max`.
using Box = io::GridBox;
using io::difference, io::for_each_point, io::hull, io::intersection;

}  // namespace zoetrope::tiles
