// A small software depth buffer, for finding what shows of a model from all round.
#pragma once

#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "zoetrope/vat/bake/triangle.hpp"

namespace zoetrope::vat {

/// The least and the greatest z in each pixel of a square, which is the view from both ends of an axis.
class DepthRanges {
 public:
  explicit DepthRanges(int side_px) : side_px_(side_px) { clear(); }

  void clear() { ranges_.assign(static_cast<std::size_t>(side_px_) * side_px_, nothing); }

  /// The corners are in pixels. A one-sided triangle hides nothing from behind, as a toon outline must not.
  void draw(const Triangle& t, bool two_sided) {
    const glm::vec2 low = glm::max(glm::ceil(glm::vec2(glm::min(t.a, glm::min(t.b, t.c)))), 0.0F);
    const glm::vec2 high =
        glm::min(glm::vec2(glm::max(t.a, glm::max(t.b, t.c))), static_cast<float>(side_px_ - 1));
    if (!(low.x <= high.x && low.y <= high.y)) return;
    const glm::vec3 ab = t.b - t.a;
    const glm::vec3 ac = t.c - t.a;
    const float per_area = 1 / (ab.x * ac.y - ab.y * ac.x);
    if (!std::isfinite(per_area)) return;
    // The barycentric coordinates are linear along a row, so each bounds one end of its span.
    const glm::vec3 per_x = glm::vec3(ac.y, -ab.y, ab.y - ac.y) * per_area;
    const glm::vec3 per_y = glm::vec3(-ac.x, ab.x, ac.x - ab.x) * per_area;
    const glm::vec3 depths(ab.z, ac.z, 0);
    const float depth_per_x = glm::dot(per_x, depths);
    const glm::vec2 unseen(two_sided || per_area < 0 ? 0 : nothing.x,
                           two_sided || per_area > 0 ? 0 : nothing.y);
    for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
      const glm::vec3 start =
          glm::vec3(0, 0, 1) + per_x * (low.x - t.a.x) + per_y * (static_cast<float>(y) - t.a.y);
      float first = 0;
      float last = high.x - low.x;
      for (int edge = 0; edge < 3; ++edge) {
        const float crossing = -(start[edge] + 1e-4F) / per_x[edge];  // Rounding must leave no crack.
        if (per_x[edge] > 0) first = std::max(first, crossing);
        if (per_x[edge] < 0) last = std::min(last, crossing);
      }
      if (!(first <= last)) continue;
      const float depth = t.a.z + glm::dot(start, depths);
      glm::vec2* row = &ranges_[y * side_px_ + static_cast<int>(low.x)];
      for (auto x = static_cast<int>(first + 0.9999F); x <= static_cast<int>(last); ++x) {
        const glm::vec2 seen = depth + depth_per_x * static_cast<float>(x) + unseen;
        row[x] = {std::min(row[x].x, seen.x), std::max(row[x].y, seen.y)};
      }
    }
  }

  /// At the nearest pixel. Where nothing is drawn, the least is huge and the greatest hugely negative.
  glm::vec2 range_at(glm::vec2 point) const {
    const glm::vec2 pixel = point + 0.5F;
    const auto side = static_cast<float>(side_px_);
    if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x < side && pixel.y < side)) return nothing;
    return ranges_[static_cast<int>(pixel.y) * side_px_ + static_cast<int>(pixel.x)];
  }

 private:
  static constexpr glm::vec2 nothing{1e30F, -1e30F};

  int side_px_;
  std::vector<glm::vec2> ranges_;
};

/// Turns a model so that the z axis is the `view`th of `views` axes, which are spread evenly over all ways.
inline glm::mat3 spread_view(int view, int views) {
  constexpr float golden_angle_rad = 2.39996F;
  const float elevation_rad = std::asin((static_cast<float>(view) + 0.5F) / static_cast<float>(views));
  return glm::mat3(glm::angleAxis(elevation_rad, glm::vec3(1, 0, 0)) *
                   glm::angleAxis(static_cast<float>(view) * golden_angle_rad, glm::vec3(0, 1, 0)));
}

}  // namespace zoetrope::vat
