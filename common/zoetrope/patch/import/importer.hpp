// The task behind patch::load: it reads frames, analyses them and packs them.
#pragma once

#include <functional>
#include <optional>

#include "zoetrope/patch/import/survey.hpp"

namespace zoetrope::patch {

/// With an alignment, an image of another size is a frame too.
inline Previews previews_for(const LoadOptions& options) {
  return options.align == Align::none ? Previews::dropped : Previews::kept;
}

class Importer final : public io::TaskOf<Pack> {
 public:
  /// May change how the frames are packed, now that their size is known.
  using Review = std::function<void(const Animation&, PackOptions&)>;

  /// `warnings` are those of opening the source.
  Importer(std::unique_ptr<FrameSource> source, const LoadOptions& options, io::Warnings warnings,
           Review review = {});
  /// For frames that have been read.
  Importer(std::shared_ptr<const Animation> animation, const LoadOptions& options, Review review = {});

  bool step() override;
  float progress() const override;

  // Once it is finished: what a Packer needs for another layout.
  const std::shared_ptr<const Animation>& animation() const { return animation_; }
  const LoadOptions& options() const { return options_; }
  const Costs& costs() const { return costs_; }

 private:
  Pack take() override { return packer_->result(&warnings_); }

  LoadOptions options_;
  Review review_;
  std::optional<Loader> loader_;
  std::shared_ptr<const Animation> animation_;
  std::optional<Survey> analysis_;
  Costs costs_;
  std::optional<Packer> packer_;
};

}  // namespace zoetrope::patch
