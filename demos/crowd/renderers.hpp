// The three renderers of one model. Each is made when first used, so that the memory figure is the mode's
// own.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/vat/baselines/classic_renderer.hpp"
#include "zoetrope/vat/baselines/skinned_renderer.hpp"
#include "zoetrope/vat/draw/crowd_renderer.hpp"

#include "baked_model.hpp"
#include "castle.hpp"

namespace zoetrope::crowd {

/// Ask only for those that the model has the data for.
class Renderers {
 public:
  Renderers(gl::Device& device, std::shared_ptr<const BakedModel> baked)
      : device_(device), baked_(std::move(baked)) {}

  vat::SkinnedRenderer& skinned() { return skinned_ ? *skinned_ : skinned_.emplace(device_, *baked_->model); }
  vat::ClassicRenderer& classic() {
    return classic_ ? *classic_ : classic_.emplace(device_, *baked_->model, *baked_->classic);
  }
  vat::Crowd& tuned() {
    return tuned_ ? *tuned_
                  : tuned_.emplace(device_, std::shared_ptr<const vat::Bake>(baked_, &baked_->bake));
  }

  /// Gives tuned() these characters and no others...
  void fill(std::span<const vat::Character> characters);
  /// ...and replaces some of them. Those beyond its last are passed over.
  void renew(std::size_t first, std::span<const vat::Character> characters);

  /// Always as tuned does. They must be the same since the last call of forget_extras().
  void draw_extras(const scene::Frame& frame, std::span<const Extras> extras,
                   const vat::CrowdOptions& options);
  void forget_extras() { extras_.clear(); }

  /// One character's vertices in the source's order, as the mode's shader computes them, as an OBJ file.
  io::Bytes export_pose(app::Mode mode, const vat::Playback& playback);

 private:
  gl::Device& device_;
  std::shared_ptr<const BakedModel> baked_;
  std::optional<vat::SkinnedRenderer> skinned_;
  std::optional<vat::ClassicRenderer> classic_;
  std::optional<vat::Crowd> tuned_;
  std::vector<vat::CharacterId> ids_;
  std::vector<vat::Crowd> extras_;
};

}  // namespace zoetrope::crowd
