// What surrounds each kind of crowd, as plain data.
#pragma once

#include <optional>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/grass/settings.hpp"
#include "zoetrope/scene/terrain.hpp"

#include "site.hpp"

namespace zoetrope::crowd {

/// The default is for no backdrop: clear daylight, in the model's own units.
struct Landscape {
  Site site;
  scene::Environment environment;
  std::optional<grass::Settings> grass;
  scene::Turf turf;  ///< Where there is no grass.
};

/// For the bats. `reach_m` is the crowd's radius, which the haze keeps clear of.
Landscape moonlit_field(float reach_m, float ground_y);

/// For this many tigers.
Landscape evening_hills(int count);

/// For a crowd of any model, which is scaled to stand about as tall as a person. `spacing` and `crowd` are in
/// its units.
Landscape meadow_for(const anim::Box& crowd, float spacing);

/// The same, level and mown, so that what falls lies on the ground and shows.
Landscape lawn_for(const anim::Box& crowd, float spacing);

Landscape battlefield();

}  // namespace zoetrope::crowd
