// Sortable keys, for finding the vertices that are equal in some way.
#pragma once

#include <cstring>

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// The values' bits end to end.
template <class... Values>
auto key_of(const Values&... values) {
  std::array<std::uint32_t, (sizeof(Values) + ...) / sizeof(std::uint32_t)> key{};
  std::uint32_t* word = key.data();
  ((std::memcpy(word, &values, sizeof values), word += sizeof values / 4), ...);
  return key;
}

/// Equal for vertices that coincide in every pose.
using Motion = std::array<std::uint32_t, 12>;
inline Motion motion_of(const BakedVertex& vertex) {
  return key_of(vertex.position + 0.0F, vertex.position_track, vertex.bones);
}

/// For each vertex, the first one that coincides with it in every pose.
std::vector<std::uint32_t> first_coincident(std::span<const BakedVertex> vertices);

}  // namespace zoetrope::vat
