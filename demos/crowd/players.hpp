// The three renderers of one cast. Each is made when first used, so that the memory figure is the mode's own.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/vat/classic_renderer.hpp"
#include "zoetrope/vat/crowd_renderer.hpp"
#include "zoetrope/vat/skinned_renderer.hpp"

#include "cast.hpp"

namespace zoetrope::crowd {

/// Ask only for those that the cast has the data for.
class Players {
 public:
  Players(gl::Device& device, const Cast& cast) : device_(device), cast_(cast) {}

  vat::SkinnedRenderer& skinned() { return skinned_ ? *skinned_ : skinned_.emplace(device_, *cast_.model); }
  vat::ClassicRenderer& classic() {
    return classic_ ? *classic_ : classic_.emplace(device_, *cast_.model, *cast_.classic);
  }
  vat::CrowdRenderer& tuned() { return tuned_ ? *tuned_ : tuned_.emplace(device_, cast_.bake); }

  /// One character's vertices in the source's order, as the mode's shader computes them, as an OBJ file.
  io::Bytes export_pose(app::Mode mode, const vat::Playback& playback);

 private:
  gl::Device& device_;
  const Cast& cast_;
  std::optional<vat::SkinnedRenderer> skinned_;
  std::optional<vat::ClassicRenderer> classic_;
  std::optional<vat::CrowdRenderer> tuned_;
};

}  // namespace zoetrope::crowd
