// Poses some of a model's vertices, again and again.
#pragma once

#include "zoetrope/anim/pose.hpp"

namespace zoetrope::vat {

class Sampler {
 public:
  Sampler(const anim::Model& model, std::span<const std::uint32_t> vertices)
      : model_(anim::subset(model, vertices)), pose_(model_) {
    pose_.positions(rest_);
  }
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;

  std::size_t size() const { return rest_.size(); }
  const std::vector<glm::vec4>& rest() const { return rest_; }

  const anim::Pose& pose(const anim::Clip& clip, float time_s) {
    pose_.set(clip, time_s);
    return pose_;
  }

  /// Valid until the next call.
  const std::vector<glm::vec4>& positions(const anim::Clip& clip, float time_s) {
    pose(clip, time_s).positions(positions_);
    return positions_;
  }

 private:
  anim::Model model_;
  anim::Pose pose_;
  std::vector<glm::vec4> rest_;
  std::vector<glm::vec4> positions_;
};

}  // namespace zoetrope::vat
