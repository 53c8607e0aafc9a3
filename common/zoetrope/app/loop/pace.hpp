// Finds, from the times between frames, how much a device has to give up to keep its display's rate.
#pragma once

#include <array>

namespace zoetrope::app {

/// Level 0 gives up nothing, and each level a fifth of the work of the one before.
///
/// A display's rate hides how much room there is, so quality is raised on trial, less often each time that it
/// fails. It also makes a display that saves power at 30 Hz look like a slow device, so the display is timed
/// by itself, over a few frames in which nothing is drawn.
class Pace {
 public:
  static constexpr int levels_per_halving = 3;

  struct Levels {
    int most = 0;
    int cheap = 0;  ///< The last level that is used to reach more than 60 frames a second.
  };

  /// `frame_ms` is the time since the last call.
  void record(double frame_ms, Levels levels);

  /// Forgets the frames so far, which were not the usual load's, and keeps the level.
  void interrupt() { window_ = {}; }

  /// While true, the caller should draw nothing.
  bool timing_display() const { return timing_display_; }

  int level() const { return level_; }

 private:
  struct Window {
    int frames = 0;
    double total_ms = 0;
    double longest_ms = 0;
    bool follows_slow_one = false;
  };

  void time_display(double frame_ms);
  void lower(double mean_ms, double aim_ms, int most);
  void raise(double calm_ms);

  int level_ = 0;
  Window window_;

  bool timing_display_ = true;
  std::array<double, 48> idle_ms_{};
  std::size_t idle_frames_ = 0;
  double display_ms_ = 1000.0 / 60;
  double since_timing_ms_ = 0;
  bool timed_at_last_level_ = false;

  double calm_ms_ = 0;
  double patience_ms_ = 2000;  ///< How long frames must keep up before a higher quality is tried.
  bool on_trial_ = false;
};

}  // namespace zoetrope::app
