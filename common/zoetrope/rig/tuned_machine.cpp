#include <algorithm>
#include <cmath>

#include "zoetrope/rig/machine.hpp"

namespace zoetrope::rig {
namespace {

/// More requests than a person can make during one fade. Beyond it the oldest track is dropped.
constexpr std::size_t most_tracks = 8;

double weight_of(double faded) { return faded * faded * (3 - 2 * faded); }

}  // namespace

TunedMachine::TunedMachine(const Rig& rig, int state)
    : rig_(rig), route_(rig, state), turns_(most_tracks * rig.parts.size()), posture_(rig), other_(rig) {
  tracks_.reserve(most_tracks);
  start(state, 0);
}

void TunedMachine::start(int state, float time_s) {
  route_ = Route(rig_, state);
  tracks_.assign(1, {route_.clip(), time_s / rig_.clips[route_.clip()].duration_s, 1});
}

void TunedMachine::request(int state) {
  const Route before = route_;
  route_.request(state);
  if (!route_.move_on(false)) return;
  // A creature that is called back halfway through sitting down starts halfway through standing up, and the
  // reverse.
  const bool turned_back = route_.state() == before.state() && before.leg() != Route::Leg::main &&
                           route_.leg() != Route::Leg::main;
  fade_in(turned_back ? 1 - tracks_.back().phase : 0);
}

void TunedMachine::fade_in(double phase) {
  if (rig_.clips[route_.clip()].is_gait()) {
    for (const Track& track : tracks_) {
      if (rig_.clips[track.clip].is_gait()) phase = track.phase;
    }
  }
  if (tracks_.size() == most_tracks) {
    tracks_.erase(tracks_.begin());
    tracks_.front().faded = 1;
  }
  tracks_.push_back({route_.clip(), phase, 0, (tracks_.back().slot + 1) % most_tracks});
  for (glm::vec3& turn : turns_of(tracks_.back())) turn = {};
}

std::span<glm::vec3> TunedMachine::turns_of(const Track& track) {
  return std::span(turns_).subspan(track.slot * rig_.parts.size(), rig_.parts.size());
}

double TunedMachine::step(double delta_s) {
  // The gaits' shared tempo, and the ground that one of their cycles covers, blend as their poses do.
  double gait_share = 0;
  double gait_rate = 0;
  double stride = 0;
  double speed = 0;
  double unclaimed = 1;
  for (auto track = tracks_.rbegin(); track != tracks_.rend(); ++track) {
    const Clip& clip = rig_.clips[track->clip];
    const double share = unclaimed * weight_of(std::min(track->faded + delta_s / 2 / fade_s, 1.0));
    unclaimed -= share;
    if (clip.is_gait()) {
      gait_share += share;
      gait_rate += share / clip.duration_s;
      stride += share * clip.speed * clip.duration_s;
    } else if (track->phase < 1) {
      speed += share * clip.speed;
    }
  }
  if (gait_share > 0) gait_rate /= gait_share;

  std::size_t first_seen = 0;
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    Track& track = tracks_[i];
    const Clip& clip = rig_.clips[track.clip];
    track.phase += delta_s * (clip.is_gait() ? gait_rate : 1.0 / clip.duration_s);
    track.phase = clip.loops ? track.phase - std::floor(track.phase) : std::min(track.phase, 1.0);
    track.faded = std::min(track.faded + delta_s / fade_s, 1.0);
    if (track.faded == 1) first_seen = i;
  }
  tracks_.erase(tracks_.begin(), tracks_.begin() + static_cast<std::ptrdiff_t>(first_seen));
  return (speed + stride * gait_rate) * delta_s;
}

double TunedMachine::advance(double delta_s) {
  constexpr double longest_fading_step_s = 1.0 / 120;
  double distance = 0;
  while (delta_s > 0) {
    const Clip& clip = rig_.clips[tracks_.back().clip];
    const double left_s = (1 - tracks_.back().phase) * clip.duration_s;
    const bool ends = !(route_.arrived() && clip.loops) && left_s > 0;
    double step_s = std::min(delta_s, tracks_.size() > 1 ? longest_fading_step_s : delta_s);
    const bool complete = left_s <= 0 || (ends && step_s >= left_s);
    if (ends) step_s = std::min(step_s, left_s);
    if (left_s <= 0 && route_.move_on(true)) {
      fade_in(0);
      continue;
    }
    if (tracks_.size() > 1) posture();  // Follows which way round each angle is fading.
    distance += step(step_s);
    delta_s -= step_s;
    if (complete && ends) tracks_.back().phase = 1;
  }
  return distance;
}

Playhead TunedMachine::playhead() const {
  const Track& track = tracks_.back();
  return {track.clip, static_cast<float>(track.phase * rig_.clips[track.clip].duration_s)};
}

const Posture& TunedMachine::posture() {
  for (const Track& track : tracks_) {
    const Clip& clip = rig_.clips[track.clip];
    const bool first = &track == tracks_.data();
    sample(rig_, clip, static_cast<float>(track.phase * clip.duration_s), Blending::curves,
           first ? posture_ : other_);
    if (!first) fade(posture_, other_, static_cast<float>(weight_of(track.faded)), turns_of(track));
  }
  return posture_;
}

}  // namespace zoetrope::rig
