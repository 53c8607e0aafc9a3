// Surveyed heights: in metres, or packed into the colours of a picture, and with voids where there is no
// data.
#pragma once

#include <optional>

#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

/// The heights of a Terrarium or Terrain-RGB tile, in steps of its encoding. Nothing for any other picture.
std::optional<scene::Map> unpack_heights(const io::Image16& image);

/// Voids, which are not finite or hold a mark such as -9999, are filled from the land round them. Heights
/// that do not lie from 0 to 1 are then stretched to that. Throws io::Error if there is nothing but voids.
scene::Map map_from_survey(scene::Map heights, std::string_view name);

}  // namespace zoetrope::grass
