// Small operations on meshes that readers, writers and bakers share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

template <class Value>
void sort_unique(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// A rotation in the order that a channel has it, and back.
template <class Number>
glm::vec<4, Number> xyzw(const glm::qua<Number>& rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}
template <class Number>
glm::qua<Number> from_xyzw(const glm::vec<4, Number>& value) {
  return {value.w, value.x, value.y, value.z};
}

/// Returns the vertices that `indices` uses, in rising order, and makes the indices count among those.
inline std::vector<std::uint32_t> renumber(std::span<std::uint32_t> indices) {
  std::vector<std::uint32_t> used(indices.begin(), indices.end());
  sort_unique(used);
  for (std::uint32_t& index : indices)
    index = std::lower_bound(used.begin(), used.end(), index) - used.begin();
  return used;
}

/// Turns normals as `m` turns positions: its inverse transpose but for the length, and defined where `m`
/// squashes flat.
inline glm::mat3 normal_matrix(const glm::mat3& m) {
  const glm::mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  return glm::dot(m[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

/// Without any shear. A mirror becomes a negative scale along x.
inline Transform decomposed(const glm::mat4& matrix) {
  glm::mat3 axes(matrix);
  glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x *= -1;
  for (int i = 0; i < 3; ++i) axes[i] = scale[i] != 0 ? axes[i] / scale[i] : glm::mat3(1)[i];
  return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

/// Readies a node for keys. glTF forbids animating one that has a matrix, but exporters do it.
inline void split_matrix(Node& node) {
  if (node.matrix) node.rest = decomposed(*node.matrix);
  node.matrix.reset();
}

/// Of unit length, or zero.
inline glm::vec3 unit_or_zero(glm::vec3 vector) { return vector / std::max(glm::length(vector), 1e-30F); }

}  // namespace zoetrope::anim
