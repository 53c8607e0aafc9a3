// Where in time a clip's steps may fall, and where a bake of it should be checked.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

class Timing {
 public:
  /// The share of a tolerance that checks may find: they see a few times in each step, and the truth can be a
  /// little worse.
  static constexpr float safety = 0.94F;

  explicit Timing(const anim::Clip& clip);

  Stepping stepping() const { return stepping_; }

  /// Step counts worth trying, fewest first. Each puts the clip's jumps on step boundaries if any count does.
  const std::vector<int>& step_counts() const { return step_counts_; }

  /// When to sample the start of a step, which is after any jump there, and its end, which is before.
  float start_of(int step, int steps) const;
  float end_of(int step, int steps) const;
  float time_of_row(int row, int steps) const;

  /// Times within a step at which a straight line strays most from the clip: evenly spread ones for curves,
  /// and keys for corners. Fills `times_s`.
  void check_times(int step, int steps, int spread, std::vector<float>& times_s) const;

  /// How many evenly spread checks a step can afford: a large bake gets the middle alone.
  static int spread_for(int steps, std::size_t tracks) {
    return std::uint64_t{1} * steps * tracks > 4'000'000 ? 1 : 5;
  }

 private:
  /// The jump that counts as lying on a step boundary.
  const float* jump_at(int boundary, int steps) const;

  float duration_s_;
  Stepping stepping_ = Stepping::linear;
  std::vector<float> keys_s_;
  std::vector<float> jumps_s_;
  std::vector<int> step_counts_;
};

}  // namespace zoetrope::vat
