// What --diagram draws over the creature.
#pragma once

#include "posing.hpp"

namespace zoetrope::rig::demo {

/// The edges of a part's box, and the pivot that it turns about.
void draw_pivot_diagram(const Rig& rig, const Sight& sight, int part);

/// The pivots from the root down to a part, and on through each first child.
void draw_chain_diagram(const Rig& rig, const Sight& sight, int part);

/// The clip that is playing, how far it is, and the state that has been asked for.
void draw_state_diagram(const app::Frame& frame, const Rig& rig, const Player& player);

}  // namespace zoetrope::rig::demo
