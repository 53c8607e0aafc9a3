// LODs for a bake. They reuse its tracks and bones, so they add triangles and vertices but no animation.
#pragma once

#include <memory>

#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/import/lod/occluders.hpp"

namespace zoetrope::vat {

/// Adds what a bake lacks of its LODs and their occluders. Each LOD has at most 70% of the triangles of the
/// one before, until the mesh will not simplify. The bake must outlive it.
class LevelBuilder final : public io::Task {
 public:
  explicit LevelBuilder(Bake& bake);
  ~LevelBuilder() override;

  bool step() override;
  float progress() const override;

 private:
  struct Work;

  bool simplify();

  Bake& bake_;
  bool simplifies_;
  std::unique_ptr<Work> work_;
  std::optional<OccluderBuilder> occluders_;
};

}  // namespace zoetrope::vat
