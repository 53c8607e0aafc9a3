// Root motion: how far a clip carries a model over the ground.
#pragma once

#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim {

/// Sets each clip's travel to how far it carries the model over the ground, so that it plays on the spot.
void strip_root_motion(Model& model);

/// The same for the clips that end as they began but farther on, as a walk may. A fall also carries a model,
/// but would slide without that.
void strip_motion_of_cycles(Model& model);

}  // namespace zoetrope::anim
