// What --diagram draws over the meadow: single blades, far larger than life.
#pragma once

#include "zoetrope/app/demo.hpp"

namespace zoetrope::grass {

/// The classic blade's five triangles, pulled `apart` by a share from 0 to 1, with their vertices numbered.
void draw_blade_diagram(const app::Frame& frame, float apart);

/// A blade that `wind` shears beside one that it bends, each with its length.
void draw_wind_diagram(const app::Frame& frame, float wind);

}  // namespace zoetrope::grass
