// Blockbench keys each channel of each group by itself, and a rig's key holds a whole pose. So a clip gets a
// key wherever any channel has one, and Bézier handles that give every channel its own curve between them.
#pragma once

#include <vector>

#include "zoetrope/rig/import/blockbench/project.hpp"
#include "zoetrope/rig/import/blockbench/track.hpp"

namespace zoetrope::rig::blockbench {

/// An animation, as Blockbench plays it.
struct Motion {
  std::vector<Track> tracks{};
  molang::Term weight{.number = 1};
  float rate = 1;  ///< Of the animation's own time, in which its keyframes are.
};

/// How long its scripts take to repeat, in its own time.
struct Period {
  float length_s = 1;
  bool is_exact = true;
};
Period period_of(Project& project, const Motion& motion);

/// At times in the animation's own time.
std::vector<Key> fit_keys(Project& project, const Motion& motion, float length_s, bool loops);

}  // namespace zoetrope::rig::blockbench
