// Characters are often made of closed parts that overlap, such as a head in a helmet. What never shows need
// not be kept, and must not colour a LOD.
#include <algorithm>
#include <cmath>
#include <set>

#include "zoetrope/vat/import/lod/depth_ranges.hpp"
#include "zoetrope/vat/import/lod/surface.hpp"

namespace zoetrope::vat {
namespace {

constexpr int side_px = 128;

/// Whether a point shows from the end of the axis that `side` gives the sign of.
bool shows(const DepthRanges& depths, glm::vec3 point, float side) {
  constexpr float bias_px = 1;
  const glm::vec2 range = depths.range_at(point);
  return side > 0 ? point.z >= range.y - bias_px : point.z <= range.x + bias_px;
}

}  // namespace

void weigh_by_visibility(Surface& surface) {
  constexpr int views = 36;
  const std::vector<anim::Part>& parts = surface.bake.levels[0].parts;
  const std::set<Wearers> groups(surface.wearers.begin(), surface.wearers.end());
  DepthRanges depths(side_px);
  std::vector<glm::vec3> projected(surface.point_vertices.size());
  std::vector<glm::vec2> shown(surface.samples.size());  // From the front and from the back.
  for (int view = 0; view < views; ++view) {
    const std::size_t pose = view % surface.points.poses;
    const glm::mat3 turn = spread_view(view, views);
    const auto project = [&](glm::vec3 place) { return (turn * place + 0.5F) * float{side_px}; };
    for (std::size_t point = 0; point < projected.size(); ++point)
      projected[point] = project(surface.points.at(point, pose));
    const auto triangle_of = [&](const Face& face) {
      return Triangle{projected[face.points.x], projected[face.points.y], projected[face.points.z]};
    };

    // What only some outfits have hides nothing that others have too.
    for (const Wearers wearers : groups) {
      depths.clear();
      for (const Face& face : surface.faces) {
        const anim::Material& material = parts[face.part].material;
        if (material.is_opaque() && (wearers & ~surface.wearers[face.part]) == 0)
          depths.draw(triangle_of(face), material.double_sided);
      }
      for (std::size_t i = 0; i < shown.size(); ++i) {
        const Face& face = surface.faces[surface.samples[i].face];
        if (surface.wearers[face.part] != wearers) continue;
        const float facing = triangle_of(face).normal().z;
        const glm::vec3 point = project(surface.sample_places.at(i, pose));
        shown[i] += std::abs(facing) * glm::vec2(shows(depths, point, facing), shows(depths, point, -facing));
      }
    }
  }
  for (std::size_t i = 0; i < shown.size(); ++i) {
    Sample& sample = surface.samples[i];
    const bool two_sided = parts[surface.faces[sample.face].part].material.double_sided;
    sample.weight *= 2 * (two_sided ? std::max(shown[i].x, shown[i].y) : shown[i].x) / views;
  }
}

}  // namespace zoetrope::vat
