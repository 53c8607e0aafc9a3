// Ready-made parts and bodies to start a creature from. Each function that adds parts returns the topmost,
// and throws io::Error at the limits.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

/// A smaller box on that face of `parent`, which turns where they meet.
int add_box(Rig& rig, int parent, Face face);

/// Under the body like a cat's, or out to the side like a beetle's.
enum class LegKind { upright, sprawling };

/// A thigh, a shin and a paw that stands on the ground, at the next free place on the parent's left.
int add_leg(Rig& rig, int parent, LegKind kind);

/// Two eyes that blink, on the parent's front.
int add_eyes(Rig& rig, int parent);

/// With 2, 4 or 6 legs, a whole animal that idles, walks and runs. With 0, one box.
Rig starting_body(int legs);

}  // namespace zoetrope::rig
