// Makes a walk or a run for any number of legs, as ordinary keys.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// The order in which the paws come down. On six legs a trot is the tripod gait.
enum class Footfall { walk, trot, pace, gallop, hop };

/// Lengths are shares of the shortest leg's.
struct Gait {
  Footfall footfall = Footfall::walk;
  float stride = 1;  ///< The ground covered in a cycle. The longer it is, the more of it a paw is in the air.
  float lift = 0.18F;
  float tempo_hz = 1.1F;
};

/// The first key of the first loop that stays on the spot, or else the rest pose.
Pose stance_of(const Rig& rig);

/// Gives `clip` the keys, duration and speed of this gait, starting from `stance`. It keeps its layers, which
/// the legs allow for. Throws io::Error if no part is a paw.
void set_gait(const Rig& rig, const Pose& stance, const Gait& gait, Clip& clip);

}  // namespace zoetrope::rig
