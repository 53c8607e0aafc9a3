// A rig as an ordinary animated model, for anim::write_glb.
#pragma once

#include <memory>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/task.hpp"
#include "zoetrope/rig/sampling.hpp"

namespace zoetrope::rig {

struct ExportOptions {
  Blending blending = Blending::curves;
  float tolerance = 0.0013F;  ///< How far a vertex may stray, as a share of the rig's diagonal at rest.
  int cell_side = 64;         ///< Pixels for each picture.
};

/// Makes a node for each part and, a step for each, a clip for each clip. Curves and layers are sampled into
/// linear keys: as few as the tolerance allows, and close enough together that no turn is taken the short way
/// round.
class Exporter final : public io::TaskOf<anim::Model> {
 public:
  explicit Exporter(Rig rig, const ExportOptions& options = {});
  ~Exporter() override;

  bool step() override;
  float progress() const override;

 private:
  anim::Model take() override;

  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace zoetrope::rig
