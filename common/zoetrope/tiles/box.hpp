// Whole-number points and boxes, wide enough for a plane of any size. x runs right and y runs down.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <glm/vec2.hpp>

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
struct Box {
  Point min{0, 0};
  Point max{0, 0};

  Point size() const { return max - min; }
  bool empty() const { return max.x <= min.x || max.y <= min.y; }
  double area() const { return empty() ? 0 : static_cast<double>(size().x) * static_cast<double>(size().y); }
  bool contains(Point p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
  Box moved(Point by) const { return {min + by, max + by}; }
  Box grown(Point by) const { return {min - by, max + by}; }
  bool operator==(const Box&) const = default;
};

inline Box intersection(const Box& a, const Box& b) {
  const Box both{{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
                 {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
  return both.empty() ? Box{} : both;
}

/// The smallest box that holds both.
inline Box hull(const Box& a, const Box& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// What `a` has and `b` lacks, as strips that do not overlap: above, below, left and right. Any may be empty.
inline std::array<Box, 4> difference(const Box& a, const Box& b) {
  const Box kept = intersection(a, b);
  if (kept.empty()) return {a};
  return {Box{a.min, {a.max.x, kept.min.y}}, Box{{a.min.x, kept.max.y}, a.max},
          Box{{a.min.x, kept.min.y}, {kept.min.x, kept.max.y}},
          Box{{kept.max.x, kept.min.y}, {a.max.x, kept.max.y}}};
}

template <class Visit>
void for_each_point(const Box& box, Visit visit) {
  if (box.empty()) return;
  for (std::int64_t y = box.min.y; y < box.max.y; ++y) {
    for (std::int64_t x = box.min.x; x < box.max.x; ++x) visit(Point{x, y});
  }
}

}  // namespace zoetrope::tiles
