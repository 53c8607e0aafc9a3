#include "zoetrope/rig/machine.hpp"

namespace zoetrope::rig {

void Route::request(int state) {
  wanted_ = state;
  if (rig_->clips[rig_->states[state].clip].loops) resting_ = state;
}

int Route::clip() const {
  const State& state = rig_->states[state_];
  return leg_ == Leg::enter ? state.enter : leg_ == Leg::exit ? state.exit : state.clip;
}

bool Route::move_on(bool complete) {
  if (complete && arrived() && !rig_->clips[clip()].loops) {
    const bool nowhere_to_rest = resting_ == state_;
    wanted_ = nowhere_to_rest ? 0 : resting_;
  }
  if (leg_ != Leg::exit && wanted_ == state_) {
    if (leg_ == Leg::main || !complete) return false;
    leg_ = Leg::main;
  } else if (leg_ != Leg::exit && rig_->states[state_].exit != none) {
    leg_ = Leg::exit;
  } else {
    // The way out is played to its end, unless the creature is called back.
    if (leg_ == Leg::exit && !complete && wanted_ != state_) return false;
    state_ = wanted_;
    leg_ = rig_->states[state_].enter != none ? Leg::enter : Leg::main;
  }
  return true;
}

}  // namespace zoetrope::rig
