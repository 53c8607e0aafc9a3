// Axis-aligned boxes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

namespace zoetrope::io {

/// Starts empty. A box of floats includes `max`; one of whole numbers counts cells, and ends before it.
template <int Axes, class Number>
struct Box {
  using Point = glm::vec<Axes, Number>;
  static constexpr bool of_cells = std::is_integral_v<Number>;

  Point min{of_cells ? Number{0} : std::numeric_limits<Number>::max()};
  Point max{of_cells ? Number{0} : std::numeric_limits<Number>::lowest()};

  bool empty() const { return of_cells ? glm::any(glm::lessThanEqual(max, min)) : min.x > max.x; }
  bool contains(Point p) const {
    return glm::all(glm::lessThanEqual(min, p)) &&
           glm::all(of_cells ? glm::lessThan(p, max) : glm::lessThanEqual(p, max));
  }

  Point centre() const { return (min + max) / Number{2}; }
  Point size() const { return max - min; }
  Number diagonal() const { return glm::length(size()); }
  double area() const { return empty() ? 0 : static_cast<double>(size().x) * static_cast<double>(size().y); }

  /// For a box of floats.
  void add(Point point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  Box moved(Point by) const { return {min + by, max + by}; }
  Box grown(Point by) const { return {min - by, max + by}; }
  bool operator==(const Box&) const = default;
};

using Box3 = Box<3, float>;
using GridBox = Box<2, std::int64_t>;

inline GridBox intersection(const GridBox& a, const GridBox& b) {
  const GridBox both{{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
                     {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
  return both.empty() ? GridBox{} : both;
}

/// The smallest box that holds both.
inline GridBox hull(const GridBox& a, const GridBox& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// What `a` has and `b` lacks, as strips that do not overlap: above, below, left and right. Any may be empty.
inline std::array<GridBox, 4> difference(const GridBox& a, const GridBox& b) {
  const GridBox kept = intersection(a, b);
  if (kept.empty()) return {a};
  return {GridBox{a.min, {a.max.x, kept.min.y}}, GridBox{{a.min.x, kept.max.y}, a.max},
          GridBox{{a.min.x, kept.min.y}, {kept.min.x, kept.max.y}},
          GridBox{{kept.max.x, kept.min.y}, {a.max.x, kept.max.y}}};
}

template <class Visit>
void for_each_point(const GridBox& box, Visit visit) {
  if (box.empty()) return;
  for (std::int64_t y = box.min.y; y < box.max.y; ++y) {
    for (std::int64_t x = box.min.x; x < box.max.x; ++x) visit(GridBox::Point{x, y});
  }
}

}  // namespace zoetrope::io
