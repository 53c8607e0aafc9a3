#include <algorithm>
#include <cmath>

#include "zoetrope/rig/machine.hpp"

namespace zoetrope::rig {

ClassicMachine::ClassicMachine(const Rig& rig, int state)
    : rig_(rig), route_(rig, state), posture_(rig), other_(rig) {
  start(state, 0);
}

void ClassicMachine::start(int state, float time_s) {
  route_ = Route(rig_, state);
  const Clip& clip = rig_.clips[route_.clip()];
  to_ = {route_.clip(), std::max(key_before(clip, time_s), 0)};
  pick_next_key();
  elapsed_s_ = std::clamp<double>(time_s - clip.keys[from_.key].time_s, 0, blend_s_);
}

void ClassicMachine::pick_next_key() {
  constexpr float between_clips_s = 0.15F;
  from_ = to_;
  elapsed_s_ = 0;
  const Clip& clip = rig_.clips[from_.clip];
  const float time_s = clip.keys[from_.key].time_s;
  if (from_.key + 1 < count(clip.keys)) {
    to_.key = from_.key + 1;
    blend_s_ = clip.keys[to_.key].time_s - time_s;
    return;
  }
  // The clip is complete: only now does a request count.
  const bool changed = route_.move_on(true);
  to_ = {route_.clip(), changed || clip.loops ? 0 : from_.key};
  blend_s_ = clip.duration_s - time_s + rig_.clips[to_.clip].keys[0].time_s;
  if (changed || !clip.loops) blend_s_ = std::max<double>(blend_s_, between_clips_s);
}

double ClassicMachine::advance(double delta_s) {
  double distance = 0;
  while (true) {
    const Clip& clip = rig_.clips[from_.clip];
    if (route_.arrived() && from_.clip == to_.clip && (clip.loops || from_.key == to_.key)) {
      const double whole_laps_s = std::max(std::floor(delta_s / clip.duration_s) - 1, 0.0) * clip.duration_s;
      distance += clip.loops ? clip.speed * whole_laps_s : 0;
      delta_s -= whole_laps_s;
    }
    const double step_s = std::min(delta_s, blend_s_ - elapsed_s_);
    const double midway = blend_s_ > 0 ? (elapsed_s_ + step_s / 2) / blend_s_ : 0;
    const bool over = !clip.loops && from_.clip == to_.clip && from_.key == to_.key;
    if (!over) distance += step_s * (clip.speed + (rig_.clips[to_.clip].speed - clip.speed) * midway);
    elapsed_s_ += step_s;
    delta_s -= step_s;
    if (delta_s <= 0) return distance;
    pick_next_key();
  }
}

Playhead ClassicMachine::playhead() const {
  const Clip& clip = rig_.clips[from_.clip];
  return {from_.clip, time_in(clip, clip.keys[from_.key].time_s + elapsed_s_)};
}

const Posture& ClassicMachine::posture() {
  const Clip& clip = rig_.clips[from_.clip];
  if (from_.clip == to_.clip) {
    sample(rig_, clip, playhead().time_s, Blending::linear, posture_);
    return posture_;
  }
  const Clip& next = rig_.clips[to_.clip];
  sample(rig_, clip, clip.keys[from_.key].time_s, Blending::linear, posture_);
  sample(rig_, next, next.keys[0].time_s, Blending::linear, other_);
  fade(posture_, other_, static_cast<float>(elapsed_s_ / blend_s_));
  return posture_;
}

}  // namespace zoetrope::rig
