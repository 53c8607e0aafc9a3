// Noise that tiles, for hills and clouds, and the CPU's half of shaders/scene/noise.glsl.
#pragma once

#include <cstdint>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "zoetrope/io/image.hpp"

namespace zoetrope::scene {

/// Adds one octave of smooth noise, from 0 to `weight`, with `cells` cells along each side of a square.
void add_noise(io::Raster<float>& square, int cells, float weight, std::uint64_t seed);

/// Where a point falls in the shaders' noise lattice, for cells of `cell_m`, and in z the cells in a metre.
/// The lattice repeats, so the result is small and keeps its precision as a float however far out the point
/// is.
inline glm::vec3 noise_place(glm::dvec2 point_m, double cell_m) {
  constexpr double period_cells = 256;
  return {glm::mod(point_m / cell_m, period_cells), 1 / cell_m};
}

}  // namespace zoetrope::scene
