#include "zoetrope/app/loop/pace.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace zoetrope::app {
namespace {

constexpr double slowest_display_ms = 1000.0 / 24;
constexpr double slow_share = 1.12;  // Of the time aimed at, like the next.
constexpr double calm_share = 1.04;
constexpr double trial_ms = 1000;

}  // namespace

void Pace::record(double frame_ms, Levels levels) {
  level_ = std::min(level_, levels.most);
  if (timing_display()) return time_display(frame_ms);

  since_timing_ms_ += frame_ms;
  ++window_.frames;
  window_.total_ms += frame_ms;
  window_.longest_ms = std::max(window_.longest_ms, frame_ms);
  if (window_.total_ms < 500 || window_.frames < 5) return;

  // Without its longest frame, since one stall says nothing of the load.
  const Window window = std::exchange(window_, {});
  const double mean_ms = (window.total_ms - window.longest_ms) / (window.frames - 1);
  if (mean_ms < 0.8 * display_ms_) display_ms_ = mean_ms;
  const auto aim_ms = [&](int level) {
    return level < levels.cheap ? display_ms_ : std::max(display_ms_, 1000.0 / 60);
  };
  if (mean_ms > slow_share * aim_ms(level_)) {
    calm_ms_ = 0;
    window_.follows_slow_one = true;
    if (window.follows_slow_one || on_trial_) lower(mean_ms, aim_ms(level_), levels.most);
  } else if (mean_ms < calm_share * aim_ms(level_ - 1)) {
    raise(mean_ms * window.frames);
  }
}

void Pace::time_display(double frame_ms) {
  idle_ms_[idle_frames_++] = frame_ms;
  // The first few wait for frames that the GPU still had to draw.
  const auto settled = idle_ms_.begin() + 4;
  const auto end = idle_ms_.begin() + static_cast<std::ptrdiff_t>(idle_frames_);
  constexpr double enough_ms = 140;
  if (end < settled + 5 || (end != idle_ms_.end() && std::accumulate(settled, end, 0.0) < enough_ms)) return;
  timing_display_ = false;
  std::sort(settled, end);
  // The mean, since a frame that is called late makes the next one short. A stall is left out.
  const double median_ms = settled[(end - settled) / 2];
  const auto stalls = std::upper_bound(settled, end, 2.5 * median_ms);
  const double mean_ms = std::accumulate(settled, stalls, 0.0) / static_cast<double>(stalls - settled);
  display_ms_ = std::min(mean_ms, slowest_display_ms);
  since_timing_ms_ = 0;
}

void Pace::lower(double mean_ms, double aim_ms, int most) {
  constexpr double longest_patience_ms = 60'000;
  constexpr double between_timings_ms = 3000;
  if (std::exchange(on_trial_, false)) {
    level_ = std::min(level_ + 1, most);
    patience_ms_ = std::min(3 * patience_ms_, longest_patience_ms);
    return;
  }
  const bool may_be_display = mean_ms < slow_share * slowest_display_ms;
  if (may_be_display && since_timing_ms_ > between_timings_ms && !timed_at_last_level_ && most > 0) {
    timing_display_ = true;
    idle_frames_ = 0;
    timed_at_last_level_ = level_ == most;
    return;
  }
  // Takes half of the levels that the time suggests, since waiting for the display makes a frame look up to
  // twice as long as it is.
  const auto steps = static_cast<int>(levels_per_halving * std::log2(mean_ms / aim_ms) / 2);
  level_ = std::min(level_ + std::clamp(steps, 1, levels_per_halving), most);
}

void Pace::raise(double calm_ms) {
  calm_ms_ += calm_ms;
  timed_at_last_level_ = false;
  if (on_trial_ && calm_ms_ >= trial_ms) {
    on_trial_ = false;
    patience_ms_ = trial_ms;
  }
  if (level_ == 0 || on_trial_ || calm_ms_ < patience_ms_) return;
  --level_;
  calm_ms_ = 0;
  on_trial_ = true;
}

}  // namespace zoetrope::app
