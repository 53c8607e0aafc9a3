// The static half of a bake: one vertex for each distinct one, in cache order, with its tracks.
#pragma once

#include <cstring>

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// For each track, a vertex of the source model that follows it.
struct TrackSources {
  std::vector<std::uint32_t> positions;
  std::vector<std::uint32_t> normals;
};

/// Fills in the mesh of `bake`. `weights` has each vertex's bones, or is empty. A material's colour moves
/// into its vertices.
TrackSources weld(const anim::Model& model, std::span<const BoneWeights> weights, Bake& bake);

/// Which nodes, and which morph weights, a clip takes away from rest. Exporters often key every joint, moving
/// or not.
std::vector<bool> keyed_nodes(const anim::Model& model);
std::vector<bool> keyed_weights(const anim::Model& model);

/// The values' bits end to end, as a key that can be sorted.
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

}  // namespace zoetrope::vat
