#include "zoetrope/vat/import/baker/clip_baker.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {
namespace {

/// Half a quantisation step on every axis.
float rounding_error(const anim::Box& offsets, const BakedClip& clip) {
  return offsets.empty() ? 0 : glm::length(offsets.size() * glm::vec3(clip.code_grain())) / 65535 / 2;
}

std::vector<std::uint32_t> spread_of(const std::vector<std::uint32_t>& all) {
  constexpr std::size_t most = 2000;
  std::vector<std::uint32_t> some(std::min(all.size(), most));
  for (std::uint64_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
  return some;
}

}  // namespace

BakeContext::BakeContext(const anim::Model& source, Bake& result, const TrackSources& tracks)
    : model(source),
      bake(result),
      positions(source, tracks.positions),
      normals(source, tracks.normals),
      probes(source, spread_of(tracks.positions)) {
  for (const BakedVertex& vertex : bake.vertices) {
    if (vertex.position_track == no_track) still_bounds.add(vertex.position);
  }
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

void ClipBaker::add_probe_offsets(float time_s) {
  const std::vector<glm::vec4>& positions = context_.probes.positions(source_, time_s);
  for (std::size_t i = 0; i < positions.size(); ++i) offsets_.add(positions[i] - context_.probes.rest()[i]);
}

/// Eleven bits halve the size, and error falls with the square of the step count, so they pay while their
/// rounding takes up to about half of the tolerance.
void ClipBaker::analyse() {
  constexpr int looks = 37;
  for (int look = 0; look <= looks; ++look)
    add_probe_offsets(source_.duration_s * static_cast<float>(look) / looks);
  clip_.bits = 11;
  if (rounding_error(offsets_, clip_) > tolerance_ / 2) clip_.bits = 16;
  const float rounding = rounding_error(offsets_, clip_);
  // More steps are no use once rounding is the larger error.
  budget_ = std::max(tolerance_ * Timing::safety - rounding, rounding / 2);
}

float ClipBaker::probe_error(int step) {
  from_ = context_.probes.positions(source_, timing_.start_of(step, clip_.steps));
  to_ = context_.probes.positions(source_, timing_.end_of(step, clip_.steps));
  timing_.check_times(step, clip_.steps, 3, times_s_);
  float worst = 0;
  for (const float time_s : times_s_) {
    const std::vector<glm::vec4>& truth = context_.probes.positions(source_, time_s);
    const float blend = rows_at(clip_, time_s).blend;
    for (std::size_t i = 0; i < truth.size(); ++i) {
      const glm::vec3 miss = glm::mix(from_[i], to_[i], blend) - truth[i];
      worst = std::max(worst, glm::dot(miss, miss));
    }
    if (worst > budget_ * budget_) break;
  }
  return std::sqrt(worst);
}

bool ClipBaker::plan() {
  if (stage_ == Stage::analyse) {
    analyse();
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

void ClipBaker::store_row(int row) {
  const Bake& bake = context_.bake;
  if (row == 0) {
    // Where the probes are not all the tracks, a margin usually saves storing the clip twice.
    const bool guessing = context_.probes.size() < bake.position_tracks;
    const glm::vec3 margin = guessing ? offsets_.size() * 0.02F : glm::vec3(0);
    allocate(bake, clip_, range_ = {offsets_.min - margin, offsets_.max + margin});
    clip_.bounds = context_.still_bounds;
  }

  const std::vector<glm::vec4>& positions =
      context_.positions.positions(source_, timing_.time_of_row(row, clip_.steps));
  const Quantiser quantise(clip_);
  anim::Box bounds = clip_.bounds;
  anim::Box offsets = offsets_;
  float magnitude = 0;
  for (std::size_t track = 0; track < positions.size(); ++track) {
    const glm::vec3 offset = positions[track] - context_.positions.rest()[track];
    magnitude += glm::dot(offset, offset);
    bounds.add(positions[track]);
    offsets.add(offset);
    bake.set_code(clip_, row, static_cast<std::int32_t>(track), quantise(offset));
  }
  if (!std::isfinite(magnitude)) {
    throw io::Error(context_.model.name, "the clip \"" + source_.name + "\" moves a vertex out of all range");
  }
  clip_.bounds = bounds;
  offsets_ = offsets;

  if (row >= clip_.normal_rows() || bake.normal_tracks == 0) return;
  const anim::Pose& pose = context_.normals.pose(source_, timing_.time_of_row(row, clip_.normal_steps));
  for (std::size_t track = 0; track < bake.normal_tracks; ++track) {
    clip_.normals[row * bake.normal_tracks + track] = encode_normal(pose.normal(track));
  }
}

void ClipBaker::verify_step(int step) {
  const Bake& bake = context_.bake;
  if (step == 0) track_errors_.assign(bake.position_tracks, 0);
  timing_.check_times(step, clip_.steps, Timing::spread_for(clip_.steps, bake.position_tracks), times_s_);
  for (const float time_s : times_s_) {
    const std::vector<glm::vec4>& truth = context_.positions.positions(source_, time_s);
    const RowBlend rows = rows_at(clip_, time_s);
    for (std::size_t track = 0; track < truth.size(); ++track) {
      const glm::vec3 offset = truth[track] - context_.positions.rest()[track];
      const float error = glm::distance(bake.offset(clip_, rows, static_cast<std::int32_t>(track)), offset);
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
  if (rounding > tolerance_ * Timing::safety || attempt_ + 1 == timing_.step_counts().size()) return false;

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
    add_probe_offsets(timing_.time_of_row(cursor_, clip_.steps));
    finished(clip_.rows(), Stage::store);
  } else if (stage_ == Stage::store) {
    store_row(cursor_);
    const bool held = offsets_.min == glm::max(offsets_.min, range_.min) &&
                      offsets_.max == glm::min(offsets_.max, range_.max);
    finished(clip_.rows(), held ? Stage::verify : Stage::store);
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
