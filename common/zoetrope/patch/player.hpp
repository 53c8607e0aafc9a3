// Runs an animation's tags for one character, with their direction and repeats.
#pragma once

#include <string_view>

#include "zoetrope/patch/timeline.hpp"

namespace zoetrope::patch {

class Player {
 public:
  /// It starts by looping every frame. The timeline must outlive it.
  explicit Player(const Timeline& timeline) : timeline_(&timeline), tag_(timeline.all()) {}

  /// From the tag's start, unless it is playing already. Throws io::Error if there is none of that name.
  void play(std::string_view tag);
  void restart() { time_s_ = 0; }
  void advance(double delta_s) { time_s_ += delta_s; }

  /// Once a tag has been played as often as it asks, its last frame stays.
  int frame() const;
  bool finished() const { return tag_.repeat > 0 && time_s_ >= end_s_; }
  const Tag& tag() const { return tag_; }

 private:
  const Timeline* timeline_;
  Tag tag_;
  double time_s_ = 0;
  double end_s_ = 0;
  int last_frame_ = 0;
};

}  // namespace zoetrope::patch
