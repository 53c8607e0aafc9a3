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
  bool face_front = false;    ///< Turn a creature that faces -z round.
};

/// A node for each part and a clip for each clip, with curves and layers sampled into linear keys: as few as
/// the tolerance allows, and close enough together that no turn is taken the short way round.
anim::Model to_model(const Rig& rig, const ExportOptions& options = {});

/// to_model, a clip a step.
class Exporter final : public io::Task {
 public:
  explicit Exporter(Rig rig, const ExportOptions& options = {});
  ~Exporter() override;

  bool step() override;
  float progress() const override;

  /// Does what is left to do, and hands the result over. Call it once.
  anim::Model take();

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace zoetrope::rig
