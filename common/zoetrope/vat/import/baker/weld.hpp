// The static half of a bake: one vertex for each distinct one, in cache order, with its tracks.
#pragma once

#include "zoetrope/vat/bake/motion.hpp"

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

}  // namespace zoetrope::vat
