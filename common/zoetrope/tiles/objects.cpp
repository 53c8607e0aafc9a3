#include <cmath>
#include <numbers>

#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles {

Area Shape::bounds() const {
  Area area;
  for (const glm::dvec2 point : points) area.add(point);
  return area;
}

std::vector<glm::dvec2> Shape::outline() const {
  if (kind != Kind::ellipse && kind != Kind::capsule) return points;
  constexpr int corners = 32;
  const glm::dvec2 across = (points[1] - points[0]) / 2.0;
  const glm::dvec2 down = (points[3] - points[0]) / 2.0;
  // A capsule is a circle of the shorter side, whose halves are pulled apart.
  const glm::dvec2 half = glm::max(glm::dvec2(glm::length(across), glm::length(down)), 1e-9);
  const glm::dvec2 radius = kind == Kind::capsule ? std::min(half.x, half.y) / half : glm::dvec2(1);
  std::vector<glm::dvec2> ring;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle_rad = 2 * std::numbers::pi * (corner + 0.5) / corners;
    const glm::dvec2 way(std::cos(angle_rad), std::sin(angle_rad));
    const glm::dvec2 at = 1.0 + way * radius + glm::sign(way) * (1.0 - radius);
    ring.push_back(points[0] + across * at.x + down * at.y);
  }
  return ring;
}

bool Shape::contains(glm::dvec2 point, double slack_px) const {
  const std::vector<glm::dvec2> ring = outline();
  const bool is_open = kind == Kind::polyline;
  bool inside = false;
  for (std::size_t i = 0; i + (is_open ? 1 : 0) < ring.size(); ++i) {
    const glm::dvec2 from = ring[i];
    const glm::dvec2 way = ring[(i + 1) % ring.size()] - from;
    const double along =
        std::clamp(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-12), 0.0, 1.0);
    if (glm::distance(point, from + way * along) <= slack_px) return true;
    inside ^= (from.y > point.y) != (from.y + way.y > point.y) &&
              point.x < from.x + way.x * (point.y - from.y) / way.y;
  }
  return inside && !is_open;
}

}  // namespace zoetrope::tiles
