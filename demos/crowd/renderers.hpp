// The three renderers of one model. Each is made when first used, so that the memory figure is the mode's
// own.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/vat/crowd_renderer.hpp"
#include "zoetrope/vat/draw/classic_renderer.hpp"
#include "zoetrope/vat/draw/skinned_renderer.hpp"

#include "baked_model.hpp"

namespace zoetrope::crowd {

/// Ask only for those that the model has the data for.
class Renderers {
 public:
  Renderers(gl::Device& device, const BakedModel& baked) : device_(device), baked_(baked) {}

  vat::SkinnedRenderer& skinned() { return skinned_ ? *skinned_ : skinned_.emplace(device_, *baked_.model); }
  vat::ClassicRenderer& classic() {
    return classic_ ? *classic_ : classic_.emplace(device_, *baked_.model, *baked_.classic);
  }
  vat::CrowdRenderer& tuned() { return tuned_ ? *tuned_ : tuned_.emplace(device_, baked_.bake); }

  /// One character's vertices in the source's order, as the mode's shader computes them, as an OBJ file.
  io::Bytes export_pose(app::Mode mode, const vat::Playback& playback);

 private:
  gl::Device& device_;
  const BakedModel& baked_;
  std::optional<vat::SkinnedRenderer> skinned_;
  std::optional<vat::ClassicRenderer> classic_;
  std::optional<vat::CrowdRenderer> tuned_;
};

}  // namespace zoetrope::crowd
