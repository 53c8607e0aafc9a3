// Finds a bake's occluders: a few ellipsoids that ride its bones and stay inside its opaque surface.
#pragma once

#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/import/lod/carving.hpp"

namespace zoetrope::vat {

/// Gives each LOD its occluders, one LOD in a step. The bake must outlive it, and have its LODs. One that is
/// stored as vertices, or has no bulk, gets none.
class OccluderBuilder final : public io::Task {
 public:
  explicit OccluderBuilder(Bake& bake) : bake_(bake) {}

  bool step() override;
  float progress() const override {
    return static_cast<float>(next_lod_) / static_cast<float>(bake_.levels.size());
  }

 private:
  bool find_shapes();

  Bake& bake_;
  std::vector<Moment> poses_;
  std::vector<Occluder> shapes_;  ///< Each LOD has these, at sizes of its own.
  std::size_t next_lod_ = 0;
};

}  // namespace zoetrope::vat
