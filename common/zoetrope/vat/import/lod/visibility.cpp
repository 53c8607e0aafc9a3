// Characters are often made of closed parts that overlap, such as a head in a helmet. What never shows need
// not be kept, and must not colour a LOD.
#include <algorithm>
#include <cmath>

#include "zoetrope/vat/import/lod/surface.hpp"

namespace zoetrope::vat {
namespace {

constexpr int side_px = 128;

/// The nearest and the farthest depth in each pixel, which is the view from both ends of an axis.
class DepthRanges {
 public:
  void clear() { ranges_.assign(std::size_t{side_px} * side_px, {1e30F, -1e30F}); }

  /// The corners are in pixels. A one-sided triangle hides nothing from behind, as a toon outline must not.
  void draw(const Triangle& t, bool two_sided) {
    const glm::vec2 low = glm::max(glm::ceil(glm::vec2(glm::min(t.a, glm::min(t.b, t.c)))), 0.0F);
    const glm::vec2 high = glm::min(glm::vec2(glm::max(t.a, glm::max(t.b, t.c))), float{side_px - 1});
    if (!(low.x <= high.x && low.y <= high.y)) return;
    const glm::vec3 ab = t.b - t.a;
    const glm::vec3 ac = t.c - t.a;
    const float per_area = 1 / (ab.x * ac.y - ab.y * ac.x);
    for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
      for (auto x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
        const glm::vec2 from_a = glm::vec2(x, y) - glm::vec2(t.a);
        const float u = (from_a.x * ac.y - from_a.y * ac.x) * per_area;
        const float v = (ab.x * from_a.y - ab.y * from_a.x) * per_area;
        if (!(std::min({u, v, 1 - u - v}) >= -1e-4F)) continue;  // Rounding must leave no crack.
        const float depth = t.a.z + u * ab.z + v * ac.z;
        glm::vec2& range = ranges_[y * side_px + x];
        if (two_sided || per_area < 0) range.x = std::min(range.x, depth);
        if (two_sided || per_area > 0) range.y = std::max(range.y, depth);
      }
    }
  }

  /// Whether a point shows from the end of the axis that `side` gives the sign of.
  bool shows(glm::vec3 point, float side) const {
    constexpr float bias_px = 1;
    const glm::vec2 pixel = glm::vec2(point) + 0.5F;
    if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x < side_px && pixel.y < side_px)) return true;
    const glm::vec2 range = ranges_[static_cast<int>(pixel.y) * side_px + static_cast<int>(pixel.x)];
    return side > 0 ? point.z >= range.y - bias_px : point.z <= range.x + bias_px;
  }

 private:
  std::vector<glm::vec2> ranges_;
};

}  // namespace

void weigh_by_visibility(Surface& surface) {
  constexpr int views = 36;
  constexpr float golden_angle_rad = 2.39996F;
  const std::vector<anim::Part>& parts = surface.bake.levels[0].parts;
  DepthRanges depths;
  std::vector<glm::vec3> projected(surface.point_vertices.size());
  std::vector<glm::vec2> shown(surface.samples.size());  // From the front and from the back.
  for (int view = 0; view < views; ++view) {
    const std::size_t pose = view % surface.points.poses;
    const glm::mat3 turn(
        glm::angleAxis(std::asin((static_cast<float>(view) + 0.5F) / views), glm::vec3(1, 0, 0)) *
        glm::angleAxis(static_cast<float>(view) * golden_angle_rad, glm::vec3(0, 1, 0)));
    const auto project = [&](glm::vec3 place) { return (turn * place + 0.5F) * float{side_px}; };
    for (std::size_t point = 0; point < projected.size(); ++point)
      projected[point] = project(surface.points.at(point, pose));
    const auto triangle_of = [&](const Face& face) {
      return Triangle{projected[face.points.x], projected[face.points.y], projected[face.points.z]};
    };

    depths.clear();
    for (const Face& face : surface.faces) {
      const anim::Material& material = parts[face.part].material;
      if (material.is_opaque()) depths.draw(triangle_of(face), material.double_sided);
    }
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const float facing = triangle_of(surface.faces[surface.samples[i].face]).normal().z;
      const glm::vec3 point = project(surface.sample_places.at(i, pose));
      shown[i] += std::abs(facing) * glm::vec2(depths.shows(point, facing), depths.shows(point, -facing));
    }
  }
  for (std::size_t i = 0; i < shown.size(); ++i) {
    Sample& sample = surface.samples[i];
    const bool two_sided = parts[surface.faces[sample.face].part].material.double_sided;
    sample.weight *= 2 * (two_sided ? std::max(shown[i].x, shown[i].y) : shown[i].x) / views;
  }
}

}  // namespace zoetrope::vat
