#include "zoetrope/vat/import/baker/bone_baker.hpp"

#include <cmath>

#include "zoetrope/io/error.hpp"

namespace zoetrope::vat {
namespace {

/// How far a matrix, taken as the difference of two, moves any point of the box.
float farthest_moved(const glm::mat4& gap, const anim::Box& box) {
  const glm::vec3 half = box.size() / 2.0F;
  const glm::vec3 centre = gap * glm::vec4(box.centre(), 1);
  const glm::vec3 x = gap[0] * half.x;
  const glm::vec3 y = gap[1] * half.y;
  const glm::vec3 z = gap[2] * half.z;
  float worst = 0;
  for (const glm::vec3 corner : {x + y + z, x + y - z, x - y + z, x - y - z})
    worst = std::max(worst, glm::dot(corner, corner) + 2 * std::abs(glm::dot(corner, centre)));
  return std::sqrt(worst + glm::dot(centre, centre));
}

}  // namespace

BoneBaker::BoneBaker(const Binding& binding, anim::Pose& pose, std::size_t clip_index, float tolerance)
    : binding_(binding),
      pose_(pose),
      source_(binding.rig.clips[clip_index]),
      timing_(source_),
      tolerance_(tolerance),
      clip_{.duration_s = source_.duration_s} {
  clip_.bones = {.stepping = timing_.stepping(), .translation_unit = 1e-30F};
  for (const anim::Box& reach : binding.reach) {
    if (!reach.empty())
      turn_rounding_ =
          std::max(turn_rounding_,
                   6e-5F * (glm::distance(reach.centre(), binding.skeleton.pivot) + reach.diagonal() / 2));
  }
  restart();
}

void BoneBaker::restart() {
  clip_.bones.steps = timing_.step_counts()[attempt_];
  cursor_ = 0;
  to_time_s_ = -1;
  errors_.assign(binding_.reach.size(), 0);
}

bool BoneBaker::encode_row(float time_s, const glm::uvec4* before, std::vector<glm::uvec4>& row) {
  constexpr float margin = 1.1F;
  BoneRows& rows = clip_.bones;
  const glm::vec3 pivot = binding_.skeleton.pivot;
  const std::size_t stride = rows.texels_in_bone();
  row.resize(binding_.reach.size() * stride);
  pose_.set(source_, time_s);
  bool fits = true;
  const auto make_room = [&](float& unit, float needed) {
    if (needed <= unit) return;
    unit = needed * margin;
    fits = false;
  };
  for (std::size_t bone = 0; bone < binding_.reach.size(); ++bone) {
    const BonePose pose = BonePose::of(pose_.palette()[bone], pivot);
    const anim::Box& reach = binding_.reach[bone];
    if (std::isfinite(translation_unit_for(pose) + stretch_unit_for(pose))) {
      make_room(rows.translation_unit, translation_unit_for(pose));
    } else if (!reach.empty()) {
      throw io::Error(binding_.rig.name, "the clip \"" + source_.name + "\" moves a vertex out of all range");
    }
    // Stretch doubles a clip's size, so what is only rounding in the file is left to the error budget.
    if (!reach.empty() &&
        (rows.stretches() || farthest_moved(glm::mat4(pose.stretch) - glm::mat4(1), reach.moved(-pivot)) >
                                 std::max(tolerance_ / 4, 1e-5F * reach.diagonal())))
      make_room(rows.stretch_unit, std::max(stretch_unit_for(pose), stretch_unit_for({})));
    if (fits) encode(pose, rows, before != nullptr ? before + bone * stride : nullptr, &row[bone * stride]);
  }
  return fits;
}

bool BoneBaker::check_step(int step) {
  const BoneRows& rows = clip_.bones;
  const float start_s = timing_.start_of(step, rows.steps);
  const bool known = start_s == to_time_s_;
  if (known) std::swap(from_, to_);
  to_time_s_ = timing_.end_of(step, rows.steps);
  if ((!known && !encode_row(start_s, nullptr, from_)) || !encode_row(to_time_s_, from_.data(), to_))
    return false;

  timing_.check_times(step, rows.steps, 3, times_s_);
  for (const float time_s : times_s_) {
    pose_.set(source_, time_s);
    const float blend = bone_rows_at(clip_, time_s).blend;
    for (std::size_t bone = 0; bone < errors_.size(); ++bone) {
      if (binding_.reach[bone].empty()) continue;
      const std::size_t at = bone * rows.texels_in_bone();
      const glm::mat4 baked = decode(rows, &from_[at], &to_[at], blend).matrix(binding_.skeleton.pivot);
      errors_[bone] =
          std::max(errors_[bone], farthest_moved(baked - pose_.palette()[bone], binding_.reach[bone]));
    }
  }
  return true;
}

bool BoneBaker::plan() {
  const int steps = clip_.bones.steps;
  if (stage_ == Stage::analyse) {
    constexpr int looks = 13;
    for (int look = 0; look <= looks; ++look)
      encode_row(source_.duration_s * static_cast<float>(look) / looks, nullptr, to_);
    stage_ = Stage::plan;
  } else if (cursor_ == steps) {
    stage_ = Stage::fill;
    cursor_ = 0;
  } else if (const int step = (static_cast<int>(failed_at_ * static_cast<float>(steps)) + cursor_++) % steps;
             !check_step(step)) {
    restart();
  } else if (attempt_ + 1 < timing_.step_counts().size() &&
             // More steps are no use once rounding is the larger error.
             error() >
                 std::max(tolerance_ * Timing::safety, 6 * clip_.bones.translation_unit + turn_rounding_)) {
    failed_at_ = static_cast<float>(step) / static_cast<float>(steps);
    ++attempt_;
    restart();
  }
  return stage_ != Stage::fill;
}

bool BoneBaker::fill() {
  std::vector<glm::uvec4>& texels = clip_.bones.texels;
  const std::size_t row_texels = errors_.size() * clip_.bones.texels_in_bone();
  if (cursor_ == 0) texels.reserve(clip_.bones.rows() * row_texels);
  if (encode_row(timing_.time_of_row(cursor_, clip_.bones.steps),
                 cursor_ > 0 ? &texels[texels.size() - row_texels] : nullptr, to_)) {
    texels.insert(texels.end(), to_.begin(), to_.end());
    ++cursor_;
  } else {
    texels.clear();
    cursor_ = 0;
  }
  return cursor_ < clip_.bones.rows();
}

}  // namespace zoetrope::vat
