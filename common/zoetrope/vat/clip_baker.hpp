// Bakes one clip to an error budget, a pose at a time.
#pragma once

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/timing.hpp"
#include "zoetrope/vat/weld.hpp"

namespace zoetrope::vat {

/// What the bakers of a model's clips share.
struct BakeContext {
  const anim::Model& model;
  Bake& bake;
  TrackSources tracks;
  std::vector<glm::vec3> rest;        ///< Of each position track.
  std::vector<std::uint32_t> probes;  ///< The position tracks that planning looks at.
  anim::Box still_bounds;             ///< Of the vertices without a track.
  anim::Pose pose;

  BakeContext(const anim::Model& source, Bake& result);
};

class ClipBaker {
 public:
  ClipBaker(BakeContext& context, std::size_t clip_index, float tolerance);

  /// Chooses the clip's bits and steps by trying step counts on the probes. Returns whether there is more to
  /// do.
  bool plan();

  /// Then fills in the clip and checks it against skinning, for every track and between the steps too. Where
  /// the probes missed the worst track, it starts again with more steps. Returns whether there is more to do.
  bool fill();

  /// The largest error of each position track, once fill() is done.
  const std::vector<float>& track_errors() const { return track_errors_; }

  /// Of fill(), from 0 to 1.
  float progress() const;

 private:
  enum class Stage { survey, plan, measure, store, verify, done };

  void use_step_count(std::size_t attempt);
  void survey();
  float probe_error(int step);
  void measure_row(int row);
  void store_row(int row);
  void verify_step(int step);
  bool try_harder();
  void pose_probes(float time_s, std::vector<glm::vec3>& positions);

  BakeContext& context_;
  const anim::Clip& source_;
  BakedClip& clip_;
  Timing timing_;
  float tolerance_;
  float budget_ = 0;  ///< For interpolation: what rounding leaves of the tolerance.

  Stage stage_ = Stage::survey;
  int cursor_ = 0;
  std::size_t attempt_ = 0;  ///< Index into the step counts.
  float failed_at_ = 0;      ///< As a share of the clip; the next count is tried there first.
  anim::Box offsets_;
  std::vector<float> track_errors_;
  std::vector<float> times_s_;
  std::vector<glm::vec3> from_, to_, between_;
};

}  // namespace zoetrope::vat
