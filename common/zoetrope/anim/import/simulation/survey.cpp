#include "zoetrope/anim/import/simulation/survey.hpp"

#include <meshoptimizer.h>

#include "zoetrope/anim/disjoint_sets.hpp"

namespace zoetrope::anim {

std::vector<std::uint32_t> first_alike(io::ByteView keys, std::size_t key_bytes) {
  std::vector<std::uint32_t> numbers(keys.size() / key_bytes);
  // It numbers them in order of first appearance, and takes their count only for that of a triangle list's
  // corners.
  std::vector<std::uint32_t> corners(numbers.size() + (3 - numbers.size() % 3) % 3);
  std::iota(corners.begin(), corners.begin() + std::ssize(numbers), 0);
  meshopt_generateVertexRemap(numbers.data(), corners.data(), corners.size(), keys.data(), numbers.size(),
                              key_bytes);
  std::vector<std::uint32_t> firsts;
  for (std::uint32_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == firsts.size()) firsts.push_back(i);
    numbers[i] = firsts[numbers[i]];
  }
  return numbers;
}

Survey::Survey(const PolygonMesh& mesh)
    : mesh_(mesh), moves_(mesh.points.size()), paths_(mesh.points.size()) {
  add_points(mesh.points);
  for (const PolygonMesh::Corner& corner : mesh.corners) shading_.push_back(corner.point);
  split_shading(mesh);
}

void Survey::add_points(std::span<const glm::vec3> points) {
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (points[point] != mesh_.points[point]) moves_[point] = true;
    std::uint64_t& hash = paths_[point];
    for (int axis = 0; axis < 3; ++axis) {
      hash = (hash ^ glm::floatBitsToUint(points[point][axis] + 0.0F)) * 0x9E3779B97F4A7C15ULL;
      hash ^= hash >> 29U;
    }
  }
}

void Survey::split_shading(const PolygonMesh& frame) {
  struct Key {
    std::uint32_t so_far;
    glm::vec3 normal;
  };
  std::vector<Key> keys(shading_.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = {shading_[i], frame.normal_of(frame.corners[i]) + 0.0F};
  shading_ = first_alike(io::bytes_of(keys), sizeof(Key));
}

void Survey::add_normals(const PolygonMesh& frame) {
  for (std::size_t i = 0; i < shading_.size(); ++i) {
    if (frame.normal_of(frame.corners[i]) != frame.normal_of(frame.corners[shading_[i]]))
      return split_shading(frame);
  }
}

std::vector<std::uint32_t> Survey::first_twins() const {
  return first_alike(io::bytes_of(paths_), sizeof paths_[0]);
}

std::vector<std::vector<std::uint32_t>> Survey::moving_shells(std::span<const std::uint32_t> twins) const {
  const auto count = static_cast<std::uint32_t>(twins.size());
  DisjointSets sets(count);
  for (std::uint32_t point = 0; point < count; ++point) sets.join(twins[point], point);
  for (std::size_t polygon = 0; polygon < mesh_.polygons(); ++polygon) {
    for (std::size_t i = mesh_.polygon_starts[polygon] + 1; i < mesh_.polygon_starts[polygon + 1]; ++i)
      sets.join(mesh_.corners[i - 1].point, mesh_.corners[i].point);
  }
  std::vector<std::vector<std::uint32_t>> shells;
  std::vector<std::uint32_t> shell_of(count, PolygonMesh::none);
  for (std::uint32_t point = 0; point < count; ++point) {
    std::uint32_t& shell = shell_of[sets.find(point)];
    if (!moves_[point] || shell != PolygonMesh::none) continue;
    shell = static_cast<std::uint32_t>(shells.size());
    shells.emplace_back();
  }
  for (std::uint32_t point = 0; point < count; ++point) {
    if (const std::uint32_t shell = shell_of[sets.find(point)]; shell != PolygonMesh::none)
      shells[shell].push_back(point);
  }
  return shells;
}

}  // namespace zoetrope::anim
