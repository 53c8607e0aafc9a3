// Occlusion culling within a crowd. Characters are visited from near to far. Each leaves out its lowest slabs
// as far as a coverage mask hides them, and then adds its own occluders to the mask.
#pragma once

#include "zoetrope/io/coverage_mask.hpp"
#include "zoetrope/vat/draw/binning.hpp"
#include "zoetrope/vat/draw/slab_bounds.hpp"

namespace zoetrope::vat {

class Occlusion {
 public:
  /// The bake must outlive it.
  Occlusion(const Bake& bake, std::span<const SlabbedMesh> outfits);

  /// Sets MeshChoice::hidden_slabs. The choices run from near to far.
  void cull(const scene::View& view, Clock now, std::span<const PackedCharacter> characters,
            std::span<MeshChoice> choices);

 private:
  /// The mask has no depths, so an occluder joins it only once the characters still to come are all behind
  /// it.
  struct Waiting {
    float far_depth;
    io::Ellipse ellipse;

    bool operator<(const Waiting& other) const { return far_depth > other.far_depth; }
  };

  void admit_nearer_than(float depth);
  void add_occluder(const glm::mat4& from_sphere);

  const Bake& bake_;
  std::vector<SlabBounds> bounds_;  ///< For each outfit.
  io::CoverageMask mask_;
  std::vector<Waiting> waiting_;  ///< A heap.
  float admitted_depth_ = 0;      ///< The farthest of those in the mask.
};

}  // namespace zoetrope::vat
