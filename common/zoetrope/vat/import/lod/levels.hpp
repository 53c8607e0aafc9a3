// LODs for a bake. They reuse its tracks and bones, so they add triangles and vertices but no animation.
#pragma once

#include <memory>

#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Adds LODs, each with at most 70% of the triangles of the one before, until the mesh will not simplify. The
/// bake must outlive it and have only its full mesh.
class LevelBuilder final : public io::Task {
 public:
  explicit LevelBuilder(Bake& bake);
  ~LevelBuilder() override;

  bool step() override;
  float progress() const override;

 private:
  struct Work;

  Bake& bake_;
  std::unique_ptr<Work> work_;
};

}  // namespace zoetrope::vat
