#include "zoetrope/anim/import/polygons.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim {
namespace {

class Polygon {
 public:
  explicit Polygon(std::span<const glm::vec3> corners) : corners_(corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) normal_ += area(0, i - 1, i);
  }

  /// Positive if the way through the three corners bends as the polygon winds.
  double bend(std::size_t a, std::size_t b, std::size_t c) const { return glm::dot(area(a, b, c), normal_); }

  /// A corner in the same place as one of the triangle's is outside, as where a cut joins a hole to the rim.
  bool is_inside(std::size_t corner, std::size_t a, std::size_t b, std::size_t c) const {
    const glm::vec3 place = corners_[corner];
    return place != corners_[a] && place != corners_[b] && place != corners_[c] && bend(a, b, corner) >= 0 &&
           bend(b, c, corner) >= 0 && bend(c, a, corner) >= 0;
  }

 private:
  glm::dvec3 area(std::size_t a, std::size_t b, std::size_t c) const {
    return glm::cross(glm::dvec3(corners_[b] - corners_[a]), glm::dvec3(corners_[c] - corners_[a]));
  }

  std::span<const glm::vec3> corners_;
  glm::dvec3 normal_{0};
};

}  // namespace

void Triangulator::cut(std::span<const glm::vec3> corners, std::uint32_t first,
                       std::vector<std::uint32_t>& triangles) {
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    triangles.insert(triangles.end(), {first + a, first + b, first + c});
  };
  const auto count = static_cast<std::uint32_t>(corners.size());
  const Polygon polygon(corners);
  std::vector<std::uint32_t> dents;
  for (std::uint32_t i = 0; count > 3 && i < count; ++i) {
    if (polygon.bend((i + count - 1) % count, i, (i + 1) % count) < 0) dents.push_back(i);
  }
  if (dents.empty()) {
    for (std::uint32_t i = 2; i < count; ++i) add(0, i - 1, i);
    return;
  }

  // Ear clipping. A polygon that crosses itself may have no ear, and then loses any corner.
  std::vector<std::uint32_t> next(count);
  for (std::uint32_t i = 0; i < count; ++i) next[i] = (i + 1) % count;
  std::uint32_t a = 0;
  for (std::uint32_t left = count, misses = 0; left > 2;) {
    const std::uint32_t b = next[a];
    const std::uint32_t c = next[b];
    const auto is_in_ear = [&](std::uint32_t dent) { return polygon.is_inside(dent, a, b, c); };
    io::limits::polygon_work.check(work_ += dents.size() + 1, file_);
    if (misses < left && (polygon.bend(a, b, c) <= 0 || std::any_of(dents.begin(), dents.end(), is_in_ear))) {
      a = b;
      ++misses;
      continue;
    }
    add(a, b, c);
    std::erase(dents, b);
    a = next[a] = c;
    misses = 0;
    --left;
  }
}

}  // namespace zoetrope::anim
