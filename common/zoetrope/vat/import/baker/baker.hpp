// Bakes a model to an error budget.
#pragma once

#include <memory>
#include <optional>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/vat/crowd.hpp"

namespace zoetrope::vat {

/// What the GPU would hold for the animation. 0 for a storage that was not planned, or cannot hold the model.
struct StorageSizes {
  std::uint64_t vertices = 0;
  std::uint64_t bones = 0;
};

struct BakeOptions {
  /// How far a baked vertex may be from its skinned place, in the model's units. 0 means a thousandth of the
  /// rest pose's diagonal.
  float tolerance = 0;
  std::uint64_t most_bytes = io::limits::bake_bytes.most;
  Storage storage = Storage::vertices;
};

/// The model must outlive it. A bake over `most_bytes` throws io::Error, with its size and a tolerance that
/// fits. The result has the full mesh alone: see LevelBuilder.
class Baker final : public io::TaskOf<Bake> {
 public:
  explicit Baker(const anim::Model& model, const BakeOptions& options = {});
  ~Baker() override;

  bool step() override;
  float progress() const override;

  /// Known once planning is over, well before the end. With Storage::vertices, both are planned.
  std::optional<StorageSizes> sizes() const;

 private:
  /// Warns of each clip that could not be kept within the tolerance.
  Bake take() override;

  struct Work;

  const anim::Model& model_;
  BakeOptions options_;
  std::unique_ptr<Work> work_;
};

}  // namespace zoetrope::vat
