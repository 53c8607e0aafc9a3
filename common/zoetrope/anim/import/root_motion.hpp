// Root motion: how far a clip carries a model over the ground.
#pragma once

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// Sets each clip's travel to how far it carries the model over the ground, so that it plays on the spot.
/// `only_loops` leaves a fall its travel, without which it would slide, and leaves alone what only sways.
void strip_root_motion(Model& model, bool only_loops = false);

}  // namespace zoetrope::anim
