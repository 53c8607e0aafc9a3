// Tells a device that is too slow for its load from one that had a few long frames.
#pragma once

namespace zoetrope::app {

class Pace {
 public:
  /// Longer than a frame at 30 a second, to which phones and laptops limit a page to save power.
  static constexpr double slow_frame_ms = 45;

  /// Returns true, and starts again, after two seconds and ten frames of which three in four were slow.
  bool is_slow_after(double frame_ms) {
    elapsed_ms_ += frame_ms;
    ++frames_;
    if (frame_ms > slow_frame_ms) ++slow_frames_;
    if (elapsed_ms_ < 2000 || frames_ < 10) return false;
    const bool slow = 4 * slow_frames_ >= 3 * frames_;
    *this = {};
    return slow;
  }

 private:
  double elapsed_ms_ = 0;
  int frames_ = 0;
  int slow_frames_ = 0;
};

}  // namespace zoetrope::app
