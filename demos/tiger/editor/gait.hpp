// Makes a walk or a run for any number of legs, as ordinary keys.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// The first key of the first loop that stays on the spot, or else the rest pose.
Pose stance_of(const Rig& rig);

/// Gives `clip` the keys, duration and speed of this gait, starting from `stance`. It keeps its layers, which
/// the legs allow for. Throws io::Error if no part is a paw.
void set_gait(const Rig& rig, const Pose& stance, const Gait& gait, Clip& clip);

/// Call after each edit. A clip that was made as a gait is made again if the creature's shape has changed.
/// One whose keys were edited is an ordinary clip from then on, and only its paws' heights are kept.
void follow_gaits(const Rig& before, Rig& after);

}  // namespace zoetrope::rig
