#include "player.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace zoetrope::rig::demo {

Player::Player(app::Shell& shell, Document& document)
    : shell_(shell), document_(document), posture_(document.rig()), playhead_{document.cursor().clip} {}

Blending Player::blending() const {
  return shell_.mode() == app::Mode::classic ? Blending::linear : Blending::curves;
}

void Player::seek(double clip_time_s) {
  // Within one clip the ground moves with the playhead, which shows that the paws stay put.
  const bool same_clip = playhead_.clip == document_.cursor().clip;
  start_distance_ = distance_ - document_.clip().speed * (same_clip ? playhead_.time_s : clip_time_s);
  start_s_ = shell_.clock().time_s - clip_time_s;
  drive_ = Drive::clip;
  update();
}

void Player::choose_clip(int clip) {
  const bool held = drive_ == Drive::key || drive_ == Drive::rest;
  document_.select({clip, 0, document_.cursor().part});
  seek(0);
  if (held) hold(0);
}

void Player::hold() { hold(document_.cursor().key); }

void Player::hold(int key) {
  document_.select({document_.cursor().clip, key, document_.cursor().part});
  start_distance_ = distance_ - document_.clip().speed * playhead_.time_s;
  drive_ = Drive::key;
  update();
}

void Player::rest() {
  hold();
  drive_ = Drive::rest;
  posture_ = Posture(document_.rig());
  update();
}

void Player::drive_by_machine() {
  const Rig& rig = document_.rig();
  const int clip = document_.cursor().clip;
  const auto state = std::find_if(rig.states.begin(), rig.states.end(),
                                  [&](const State& one) { return one.clip == clip || one.enter == clip; });
  first_state_ = state == rig.states.end() ? 0 : static_cast<int>(state - rig.states.begin());
  first_time_s_ = rig.states[first_state_].clip == clip ? time_in(rig.clips[clip], playhead_.time_s) : 0;
  start_s_ = shell_.clock().time_s;
  start_distance_ = distance_;
  requests_.clear();

  machine_mode_ = shell_.mode();
  machine_revision_ = document_.revision();
  if (machine_mode_ == app::Mode::classic) {
    machine_ = std::make_unique<ClassicMachine>(rig);
  } else {
    machine_ = std::make_unique<TunedMachine>(rig);
  }
  drive_ = Drive::machine;
  rewind_machine();
}

void Player::request(int state) {
  if (drive_ != Drive::machine) drive_by_machine();
  update();
  requests_.resize(requests_made_);
  requests_.push_back({machine_time_s_, state});
  update();
}

void Player::rewind_machine() {
  machine_->start(first_state_, first_time_s_);
  machine_time_s_ = start_s_;
  distance_ = start_distance_;
  requests_made_ = 0;
}

/// As if the first state had been playing since then.
void Player::start_machine_earlier(double time_s) {
  const Clip& first = document_.rig().clips[document_.rig().states[first_state_].clip];
  const double earlier_s = start_s_ - time_s;
  first_time_s_ = time_in(first, first_time_s_ - earlier_s);
  if (first.loops) start_distance_ -= first.speed * earlier_s;
  start_s_ = time_s;
}

void Player::run_machine() {
  if (machine_revision_ != document_.revision()) {
    drive_by_machine();
  } else if (machine_mode_ != shell_.mode()) {
    const int wanted = machine_->route().wanted();
    drive_by_machine();
    requests_.push_back({start_s_, wanted});
  }
  const double now_s = shell_.clock().time_s;
  if (now_s < start_s_) start_machine_earlier(now_s);
  if (now_s < machine_time_s_) rewind_machine();
  const auto advance_to = [&](double time_s) {
    distance_ += machine_->advance(time_s - machine_time_s_);
    machine_time_s_ = time_s;
  };
  for (; requests_made_ < requests_.size() && requests_[requests_made_].time_s <= now_s; ++requests_made_) {
    advance_to(requests_[requests_made_].time_s);
    machine_->request(requests_[requests_made_].state);
  }
  advance_to(now_s);
  posture_ = machine_->posture();
  playhead_ = machine_->playhead();
}

void Player::update() {
  const Rig& rig = document_.rig();
  if (posture_.lifts.size() != rig.parts.size()) posture_ = Posture(rig);
  if (drive_ == Drive::machine) {
    run_machine();
  } else if (drive_ == Drive::rest) {
    playhead_ = {document_.cursor().clip, document_.key().time_s};
  } else {
    const Clip& clip = document_.clip();
    double time_s = drive_ == Drive::key ? document_.key().time_s : shell_.clock().time_s - start_s_;
    // For someone watching, a clip that does not loop starts again after a breath.
    constexpr double breath_s = 0.8;
    if (!clip.loops && shell_.interactive()) time_s = glm::mod(time_s, clip.duration_s + breath_s);
    playhead_ = {document_.cursor().clip,
                 drive_ == Drive::key ? document_.key().time_s : time_in(clip, time_s)};
    distance_ = start_distance_ + clip.speed * (clip.loops ? time_s : playhead_.time_s);
    sample(rig, clip, playhead_.time_s, blending(), posture_);
  }
  if (drive_ == Drive::key || drive_ == Drive::rest) return;
  document_.select(
      {playhead_.clip, key_before(rig.clips[playhead_.clip], playhead_.time_s), document_.cursor().part});
}

Pose Player::keyed_pose() const {
  Pose pose = document_.rig().rest_pose();
  sample_keys(document_.clip(), playhead_.time_s, blending(), pose);
  return pose;
}

}  // namespace zoetrope::rig::demo
