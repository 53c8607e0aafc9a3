#include "zoetrope/vat/clip_baker.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::vat {
namespace {

/// Checks see a few times in each step, so the truth can be a little worse than they find.
constexpr float safety = 0.94F;

/// Half a grain on every axis.
float rounding_error(const anim::Box& offsets, const BakedClip& clip) {
  return offsets.empty() ? 0 : glm::length(offsets.size() * glm::vec3(clip.code_grain())) / 65535 / 2;
}

}  // namespace

BakeContext::BakeContext(const anim::Model& source, Bake& result)
    : model(source), bake(result), tracks(weld(source, result)), rest(result.position_tracks), pose(source) {
  for (const BakedVertex& vertex : bake.vertices) {
    if (vertex.position_track == no_track) {
      still_bounds.add(vertex.position);
    } else {
      rest[vertex.position_track] = vertex.position;
    }
  }
  constexpr std::size_t most_probes = 2000;
  const std::size_t count = std::min(rest.size(), most_probes);
  for (std::uint64_t i = 0; i < count; ++i)
    probes.push_back(static_cast<std::uint32_t>(i * rest.size() / count));
}

ClipBaker::ClipBaker(BakeContext& context, std::size_t clip_index, float tolerance)
    : context_(context),
      source_(context.model.clips[clip_index]),
      clip_(context.bake.clips[clip_index]),
      timing_(source_),
      tolerance_(tolerance) {
  clip_ = {.name = source_.name,
           .duration_s = source_.duration_s,
           .loops = source_.loops,
           .stepping = timing_.stepping()};
  use_step_count(0);
}

void ClipBaker::use_step_count(std::size_t attempt) {
  constexpr float normal_rate_hz = 30;
  attempt_ = attempt;
  clip_.steps = clip_.normal_steps = timing_.step_counts()[attempt];
  if (clip_.stepping == Stepping::linear) {
    clip_.normal_steps =
        std::min(clip_.steps, std::max(static_cast<int>(source_.duration_s * normal_rate_hz), 16));
  }
}

void ClipBaker::pose_probes(float time_s, std::vector<glm::vec3>& positions) {
  context_.pose.set(source_, time_s);
  positions.clear();
  for (const std::uint32_t track : context_.probes)
    positions.push_back(context_.pose.position(context_.tracks.positions[track]));
}

/// Eleven bits halve the size, and error falls with the square of the step count, so they pay while their
/// rounding takes up to about half of the tolerance.
void ClipBaker::survey() {
  constexpr int looks = 37;
  anim::Box offsets;
  for (int look = 0; look <= looks; ++look) {
    pose_probes(source_.duration_s * static_cast<float>(look) / looks, from_);
    for (std::size_t i = 0; i < from_.size(); ++i) offsets.add(from_[i] - context_.rest[context_.probes[i]]);
  }
  clip_.bits = 11;
  if (rounding_error(offsets, clip_) > tolerance_ / 2) clip_.bits = 16;
  const float rounding = rounding_error(offsets, clip_);
  // More steps are no use once rounding is the larger error.
  budget_ = std::max(tolerance_ * safety - rounding, rounding / 2);
}

float ClipBaker::probe_error(int step) {
  pose_probes(timing_.start_of(step, clip_.steps), from_);
  pose_probes(timing_.end_of(step, clip_.steps), to_);
  timing_.check_times(step, clip_.steps, 3, times_s_);
  float worst = 0;
  for (const float time_s : times_s_) {
    pose_probes(time_s, between_);
    const float blend = rows_at(clip_, time_s).blend;
    for (std::size_t i = 0; i < between_.size(); ++i) {
      worst = std::max(worst, glm::distance(glm::mix(from_[i], to_[i], blend), between_[i]));
    }
  }
  return worst;
}

bool ClipBaker::plan() {
  if (stage_ == Stage::survey) {
    survey();
    stage_ = Stage::plan;
  } else if (cursor_ == clip_.steps || attempt_ + 1 == timing_.step_counts().size()) {
    stage_ = Stage::measure;
    cursor_ = 0;
  } else {
    const int step =
        (static_cast<int>(failed_at_ * static_cast<float>(clip_.steps)) + cursor_++) % clip_.steps;
    if (probe_error(step) > budget_) {
      failed_at_ = static_cast<float>(step) / static_cast<float>(clip_.steps);
      use_step_count(attempt_ + 1);
      cursor_ = 0;
    }
  }
  return stage_ == Stage::plan;
}

void ClipBaker::measure_row(int row) {
  if (row == 0) {
    offsets_ = {};
    clip_.bounds = context_.still_bounds;
  }
  context_.pose.set(source_, timing_.time_of_row(row, clip_.steps));
  for (std::size_t track = 0; track < context_.rest.size(); ++track) {
    const glm::vec3 position = context_.pose.position(context_.tracks.positions[track]);
    if (!std::isfinite(glm::dot(position, position))) {
      throw io::Error(context_.model.name,
                      "the clip \"" + source_.name + "\" moves a vertex out of all range");
    }
    clip_.bounds.add(position);
    offsets_.add(position - context_.rest[track]);
  }
}

void ClipBaker::store_row(int row) {
  const Bake& bake = context_.bake;
  if (row == 0) allocate(bake, clip_, offsets_);
  context_.pose.set(source_, timing_.time_of_row(row, clip_.steps));
  for (std::size_t track = 0; track < bake.position_tracks; ++track) {
    const glm::vec3 offset = context_.pose.position(context_.tracks.positions[track]) - context_.rest[track];
    bake.set_code(clip_, row, static_cast<std::int32_t>(track), quantise(clip_, offset));
  }
  if (row >= clip_.normal_rows() || bake.normal_tracks == 0) return;
  if (clip_.normal_steps != clip_.steps)
    context_.pose.set(source_, timing_.time_of_row(row, clip_.normal_steps));
  for (std::size_t track = 0; track < bake.normal_tracks; ++track) {
    clip_.normals[row * bake.normal_tracks + track] =
        encode_normal(context_.pose.normal(context_.tracks.normals[track]));
  }
}

void ClipBaker::verify_step(int step) {
  const Bake& bake = context_.bake;
  if (step == 0) track_errors_.assign(bake.position_tracks, 0);
  timing_.check_times(step, clip_.steps, Timing::spread_for(clip_.steps, bake.position_tracks), times_s_);
  for (const float time_s : times_s_) {
    context_.pose.set(source_, time_s);
    const RowBlend rows = rows_at(clip_, time_s);
    for (std::int32_t track = 0; track < static_cast<std::int32_t>(bake.position_tracks); ++track) {
      const glm::vec3 truth = context_.pose.position(context_.tracks.positions[track]);
      const float error = glm::distance(context_.rest[track] + bake.offset(clip_, rows, track), truth);
      track_errors_[track] = std::max(track_errors_[track], error);
    }
  }
}

/// Returns false if nothing more can help.
bool ClipBaker::try_harder() {
  const float rounding = rounding_error(offsets_, clip_);
  if (clip_.narrow() && (rounding > tolerance_ * 0.6F || attempt_ + 1 == timing_.step_counts().size())) {
    clip_.bits = 16;
    return true;
  }
  if (rounding > tolerance_ * safety || attempt_ + 1 == timing_.step_counts().size()) return false;

  use_step_count(attempt_ + 1);
  if (context_.bake.texture_bytes() <= io::limits::bake_bytes.most) return true;
  use_step_count(attempt_ - 1);
  return false;
}

bool ClipBaker::fill() {
  const auto finished = [&](int count, Stage next) {
    if (++cursor_ < count) return false;
    cursor_ = 0;
    stage_ = next;
    return true;
  };
  if (stage_ == Stage::measure) {
    measure_row(cursor_);
    finished(clip_.rows(), Stage::store);
  } else if (stage_ == Stage::store) {
    store_row(cursor_);
    finished(clip_.rows(), Stage::verify);
  } else if (stage_ == Stage::verify) {
    verify_step(cursor_);
    if (finished(clip_.steps, Stage::done)) {
      clip_.max_error =
          track_errors_.empty() ? 0 : *std::max_element(track_errors_.begin(), track_errors_.end());
      if (clip_.max_error > tolerance_ && try_harder()) stage_ = Stage::measure;
    }
  }
  return stage_ != Stage::done;
}

float ClipBaker::progress() const {
  if (stage_ < Stage::measure) return 0;
  const float within =
      static_cast<float>(cursor_) / static_cast<float>(stage_ == Stage::verify ? clip_.steps : clip_.rows());
  return (static_cast<float>(static_cast<int>(stage_) - static_cast<int>(Stage::measure)) + within) / 3;
}

}  // namespace zoetrope::vat
