// Noise that tiles, for the hills and the sky's clouds.
#pragma once

#include <cstdint>

#include "zoetrope/io/image.hpp"

namespace zoetrope::grass {

/// Adds one octave of smooth noise, from 0 to `weight`, with `cells` cells along each side of a square.
void add_noise(io::Raster<float>& square, int cells, float weight, std::uint64_t seed);

}  // namespace zoetrope::grass
