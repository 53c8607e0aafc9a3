#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch {

void Player::play(std::string_view tag) {
  if (tag == tag_.name) return;
  tag_ = timeline_->tag_named(tag, "the animation");
  time_s_ = 0;

  // A ping-pong's repeat counts each way, and it ends on the frame at which it would next turn.
  const bool turns = tag_.from < tag_.to &&
                     (tag_.direction == Direction::pingpong || tag_.direction == Direction::pingpong_reverse);
  const bool starts_at_end =
      tag_.direction == Direction::reverse || tag_.direction == Direction::pingpong_reverse;
  const bool comes_back = turns && tag_.repeat % 2 == 0;
  const int whole_loops = turns ? tag_.repeat / 2 : tag_.repeat - 1;
  last_frame_ = starts_at_end == comes_back ? tag_.to : tag_.from;
  end_s_ = whole_loops * timeline_->loop_seconds(tag_) + timeline_->start_seconds(last_frame_, tag_) +
           timeline_->durations_ms[last_frame_] / 1000;
}

int Player::frame() const {
  constexpr double slack_s = 1e-6;  // Timeline::at rounds a frame's end into the next.
  return tag_.repeat > 0 && time_s_ + slack_s >= end_s_ ? last_frame_ : timeline_->frame_at(time_s_, tag_);
}

}  // namespace zoetrope::patch
