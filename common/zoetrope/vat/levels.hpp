// LODs for a bake. They reuse its tracks, so they add triangles and a few vertices but no
// animation.
#pragma once

#include <memory>

#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Adds a LOD at each step, with at most 70% of the triangles of the one before, until the mesh will not
/// simplify. The bake must outlive it and have only its full mesh.
class LevelBuilder final : public io::Task {
 public:
  explicit LevelBuilder(Bake& bake);
  ~LevelBuilder() override;

  bool step() override;
  float progress() const override;

 private:
  class Source;

  Bake& bake_;
  std::unique_ptr<Source> source_;
  float share_ = 1;  ///< Of the triangles, asked for at the last step.
};

}  // namespace zoetrope::vat
