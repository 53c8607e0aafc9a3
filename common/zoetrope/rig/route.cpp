#include <algorithm>

#include "zoetrope/rig/machine.hpp"

namespace zoetrope::rig {

Route::Route(const Rig& rig, int state) : rig_(&rig), state_(state), wanted_(state), resting_(state) {
  const auto loops = [&](const State& one) { return rig.clips[one.clip].loops; };
  if (loops(rig.states[state])) return;
  const auto first_loop = std::find_if(rig.states.begin(), rig.states.end(), loops);
  resting_ = first_loop != rig.states.end() ? static_cast<int>(first_loop - rig.states.begin()) : 0;
}

void Route::request(int state) {
  wanted_ = state;
  if (rig_->clips[rig_->states[state].clip].loops) resting_ = state;
}

int Route::clip() const {
  const State& state = rig_->states[state_];
  return leg_ == Leg::enter ? state.enter : leg_ == Leg::exit ? state.exit : state.clip;
}

bool Route::move_on(bool complete) {
  if (complete && arrived() && !rig_->clips[clip()].loops) wanted_ = resting_;
  if (leg_ != Leg::exit && wanted_ == state_) {
    if (leg_ == Leg::main || !complete) return false;
    leg_ = Leg::main;
  } else if (leg_ != Leg::exit && rig_->states[state_].exit != none) {
    leg_ = Leg::exit;
  } else {
    // An exit clip is played to its end, unless the state that it leaves is asked for again.
    if (leg_ == Leg::exit && !complete && wanted_ != state_) return false;
    state_ = wanted_;
    leg_ = rig_->states[state_].enter != none ? Leg::enter : Leg::main;
  }
  return true;
}

}  // namespace zoetrope::rig
