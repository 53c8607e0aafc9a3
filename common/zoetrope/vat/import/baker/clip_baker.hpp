// Bakes one clip to an error budget, a pose at a time.
#pragma once

#include "zoetrope/vat/import/baker/sampler.hpp"
#include "zoetrope/vat/import/baker/timing.hpp"
#include "zoetrope/vat/import/baker/weld.hpp"

namespace zoetrope::vat {

/// What the bakers of a model's clips share.
struct BakeContext {
  const anim::Model& model;
  Bake& bake;
  Sampler positions;  ///< One vertex for each track.
  Sampler normals;
  Sampler probes;          ///< A spread of the position tracks, for planning.
  anim::Box still_bounds;  ///< Of the vertices without a track.

  BakeContext(const anim::Model& source, Bake& result, const TrackSources& tracks);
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
  enum class Stage { analyse, plan, measure, store, verify, done };

  void use_step_count(std::size_t attempt);
  void analyse();
  float probe_error(int step);
  void store_row(int row);
  void verify_step(int step);
  bool try_harder();
  void add_probe_offsets(float time_s);

  BakeContext& context_;
  const anim::Clip& source_;
  BakedClip& clip_;
  Timing timing_;
  float tolerance_;
  float budget_ = 0;  ///< For interpolation: what rounding leaves of the tolerance.

  Stage stage_ = Stage::analyse;
  int cursor_ = 0;
  std::size_t attempt_ = 0;  ///< Index into the step counts.
  float failed_at_ = 0;      ///< As a share of the clip; the next count is tried there first.
  anim::Box offsets_;        ///< All that have been seen.
  anim::Box range_;          ///< What the rows being stored can hold.
  std::vector<float> track_errors_;
  std::vector<float> times_s_;
  std::vector<glm::vec4> from_, to_;
};

}  // namespace zoetrope::vat
