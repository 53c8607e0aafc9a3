// A surface part of the way through being simplified. Each sample belongs to the face that now stands for it.
#pragma once

#include "zoetrope/vat/import/lod/surface.hpp"

namespace zoetrope::vat {

using Numbers = std::vector<std::uint32_t>;

/// Where a sample lies nearest to some faces.
struct NearestPoint {
  std::uint32_t face = 0;
  glm::vec3 barycentric{};
  float distance = std::numeric_limits<float>::infinity();
};

struct CoarseMesh {
  explicit CoarseMesh(const Surface& source);

  void remove(std::uint32_t face);

  /// In the first pose. A face that looks the sample's way is preferred by up to `slack`, so that the two
  /// sides of a thin part keep their own samples.
  NearestPoint nearest_point(std::uint32_t sample, std::span<const std::uint32_t> among, const Places& places,
                             float slack) const;

  /// The sample's greatest distance, over the poses, from the nearest of these faces. It is exact between
  /// `floor` and `ceiling`, which saves most of the work.
  float distance(std::uint32_t sample, const NearestPoint& nearest, std::span<const std::uint32_t> among,
                 const Places& places, float floor, float ceiling) const;

  const Surface& surface;
  std::vector<Face> faces;
  std::vector<bool> gone;
  std::size_t face_count;
  std::vector<Numbers> fans;     ///< For each point, its faces.
  std::vector<Numbers> samples;  ///< For each face.
};

/// Removes each connected piece that is hidden, or within `error` of the rest and no great change in colour.
void prune(CoarseMesh& mesh, float error);

/// Adds the mesh to the bake's vertices and indices, and returns its LOD. `error` is what it was simplified
/// to.
Level finish_lod(const CoarseMesh& mesh, float error, Bake& bake);

}  // namespace zoetrope::vat
