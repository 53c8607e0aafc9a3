#include "zoetrope/vat/import/baker/timing.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/anim/pose.hpp"

namespace zoetrope::vat {
namespace {

constexpr float finest_key_rate_hz = 240;
constexpr float fastest_step_rate_hz = 960;

/// As a share of the clip: key times are rounded in files, and a key this near a boundary lies on it.
constexpr double on_boundary = 2e-5;

/// The fewest steps, up to `most`, that put every time on a boundary; 0 if there is no such count.
int grid_of(const std::vector<float>& times_s, float duration_s, int most) {
  for (int steps = 1; steps <= most; ++steps) {
    const auto fits = [&](float time_s) {
      const double place = static_cast<double>(time_s) / duration_s * steps;
      return std::abs(place - std::round(place)) <= std::min(on_boundary * steps, 0.02);
    };
    if (std::all_of(times_s.begin(), times_s.end(), fits)) return steps;
  }
  return 0;
}

}  // namespace

Timing::Timing(const anim::Clip& clip) : duration_s_(clip.duration_s) {
  bool glides = clip.travel != glm::vec3(0);
  for (const anim::Channel& channel : clip.channels) {
    const bool steps = channel.interpolation == anim::Channel::Interpolation::step;
    glides = glides || (!steps && channel.times_s.size() > 1);
    for (std::size_t key = 0; key < channel.times_s.size(); ++key) {
      if (channel.times_s[key] <= 0) continue;
      if (!steps) keys_s_.push_back(channel.times_s[key]);
      if (key > 0 && anim::jumps_at(channel, key)) jumps_s_.push_back(channel.times_s[key]);
    }
    anim::sort_unique(keys_s_);
  }
  anim::sort_unique(jumps_s_);
  keys_s_.insert(keys_s_.end(), jumps_s_.begin(), jumps_s_.end());
  anim::sort_unique(keys_s_);
  if (!jumps_s_.empty()) stepping_ = glides ? Stepping::split : Stepping::hold;

  const int finest_grid = std::max(static_cast<int>(std::ceil(duration_s_ * finest_key_rate_hz)), 240);
  const int jump_grid = grid_of(jumps_s_, duration_s_, finest_grid);
  if (jump_grid == 0 || !glides || duration_s_ <= 0) {
    step_counts_ = {jump_grid == 0 ? finest_grid : jump_grid};
    return;
  }
  const int most = std::max(static_cast<int>(duration_s_ * fastest_step_rate_hz), finest_grid);
  for (const int unit : {jump_grid, grid_of(keys_s_, duration_s_, finest_grid)}) {
    for (int times = 1; unit > 0 && times * unit <= most; times += 1 + times / 8)
      step_counts_.push_back(times * unit);
  }
  // The last resort has every key on a boundary, if any count has.
  const int last_resort = step_counts_.back();
  std::erase_if(step_counts_, [&](int steps) { return steps > last_resort; });
  anim::sort_unique(step_counts_);
}

const float* Timing::jump_at(int boundary, int steps) const {
  const float step_s = duration_s_ / static_cast<float>(steps);
  const auto after =
      std::lower_bound(jumps_s_.begin(), jumps_s_.end(), (static_cast<float>(boundary) + 0.5F) * step_s);
  const bool found = after != jumps_s_.begin() && after[-1] >= (static_cast<float>(boundary) - 0.5F) * step_s;
  return found ? &after[-1] : nullptr;
}

float Timing::start_of(int step, int steps) const {
  const float* jump = step < steps ? jump_at(step, steps) : nullptr;
  return jump != nullptr ? *jump : static_cast<float>(static_cast<double>(duration_s_) * step / steps);
}

float Timing::end_of(int step, int steps) const {
  const float* jump = jump_at(step + 1, steps);
  return jump != nullptr ? std::nextafter(*jump, 0.0F) : start_of(step + 1, steps);
}

float Timing::time_of_row(int row, int steps) const {
  if (stepping_ != Stepping::split) return start_of(row, steps);
  return row % 2 == 0 ? start_of(row / 2, steps) : end_of(row / 2, steps);
}

void Timing::check_times(int step, int steps, int spread, std::vector<float>& times_s) const {
  const float step_s = duration_s_ / static_cast<float>(steps);
  const auto start_s = static_cast<float>(static_cast<double>(duration_s_) * step / steps);
  const float margin_s = std::min(static_cast<float>(2 * on_boundary) * duration_s_, 0.04F * step_s);
  times_s.clear();
  for (int i = 1; i <= spread; ++i)
    times_s.push_back(start_s + step_s * static_cast<float>(i) / static_cast<float>(spread + 1));
  for (auto key = std::upper_bound(keys_s_.begin(), keys_s_.end(), start_s + margin_s);
       key != keys_s_.end() && *key < start_s + step_s - margin_s; ++key) {
    times_s.push_back(*key);
    if (stepping_ != Stepping::linear) times_s.push_back(std::nextafter(*key, 0.0F));
  }
}

}  // namespace zoetrope::vat
