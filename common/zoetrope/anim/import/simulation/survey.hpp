// What one pass over a simulation's frames tells: which points move, which move as one, and which corners are
// shaded alike.
#pragma once

#include "zoetrope/anim/import/simulation/polygon_mesh.hpp"

namespace zoetrope::anim {

class Survey {
 public:
  /// The mesh has its normals, and its points are the first frame's. It must outlive this.
  explicit Survey(const PolygonMesh& mesh);

  void add_points(std::span<const glm::vec3> points);
  void add_normals(const PolygonMesh& frame);

  bool moves(std::size_t point) const { return moves_[point]; }

  /// For each point, the first that is in the same place on every frame. PLY files split points at hard
  /// edges.
  std::vector<std::uint32_t> first_twins() const;

  /// For each corner, the first of its point that has the same normal on every frame.
  std::span<const std::uint32_t> shading() const { return shading_; }

  /// The sets of points that hang together by faces or as twins, but for those that never move.
  std::vector<std::vector<std::uint32_t>> moving_shells(std::span<const std::uint32_t> twins) const;

 private:
  void split_shading(const PolygonMesh& frame);

  const PolygonMesh& mesh_;
  std::vector<bool> moves_;
  std::vector<std::uint64_t> paths_;  ///< For each point, a hash of its places.
  std::vector<std::uint32_t> shading_;
};

/// For each key, the index of the first that has the same bytes.
std::vector<std::uint32_t> first_alike(io::ByteView keys, std::size_t key_bytes);

}  // namespace zoetrope::anim
