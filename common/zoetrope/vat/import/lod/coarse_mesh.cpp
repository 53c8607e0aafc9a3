#include "zoetrope/vat/import/lod/coarse_mesh.hpp"

#include <algorithm>

namespace zoetrope::vat {

CoarseMesh::CoarseMesh(const Surface& source)
    : surface(source),
      faces(source.faces),
      gone(faces.size()),
      face_count(faces.size()),
      fans(source.point_vertices.size()),
      samples(faces.size()) {
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    for (int corner = 0; corner < 3; ++corner) fans[faces[face].points[corner]].push_back(face);
  }
  for (std::uint32_t sample = 0; sample < source.samples.size(); ++sample)
    samples[source.samples[sample].face].push_back(sample);
}

void CoarseMesh::remove(std::uint32_t face) {
  for (int corner = 0; corner < 3; ++corner) std::erase(fans[faces[face].points[corner]], face);
  samples[face].clear();
  gone[face] = true;
  --face_count;
}

NearestPoint CoarseMesh::nearest_point(std::uint32_t sample, std::span<const std::uint32_t> among,
                                       const Places& places, float slack) const {
  const glm::vec3 place = surface.sample_places.at(sample, 0);
  NearestPoint best;
  float best_score = best.distance;
  for (const std::uint32_t face : among) {
    if (!surface.is_worn_with(faces[face], surface.samples[sample])) continue;
    const Triangle triangle = places.triangle(faces[face].points, 0);
    const glm::vec3 normal = triangle.normal();
    const float penalty = slack * (1 - glm::dot(normal, surface.samples[sample].facing)) / 2;
    if (std::abs(glm::dot(place - triangle.a, normal)) + penalty >= best_score) continue;
    const glm::vec3 barycentric = triangle.nearest(place);
    const float gap = glm::distance(place, triangle.at(barycentric));
    if (!(gap + penalty < best_score)) continue;
    best = {face, barycentric, gap};
    best_score = gap + penalty;
  }
  return best;
}

float CoarseMesh::distance(std::uint32_t sample, const NearestPoint& nearest,
                           std::span<const std::uint32_t> among, const Places& places, float floor,
                           float ceiling) const {
  if (std::isinf(nearest.distance)) return nearest.distance;
  float worst = floor;
  for (std::size_t pose = 0; pose < places.poses && worst <= ceiling; ++pose) {
    const glm::vec3 place = surface.sample_places.at(sample, pose);
    float gap =
        glm::distance(place, places.triangle(faces[nearest.face].points, pose).at(nearest.barycentric));
    for (auto face = among.begin(); gap > worst && face != among.end(); ++face) {
      if (surface.is_worn_with(faces[*face], surface.samples[sample]))
        gap = std::min(gap, places.triangle(faces[*face].points, pose).distance_to(place));
    }
    worst = std::max(worst, gap);
  }
  return worst;
}

}  // namespace zoetrope::vat
