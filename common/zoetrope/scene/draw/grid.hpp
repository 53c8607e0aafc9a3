// A grid of quads, for the ground and the sky.
#pragma once

#include <glm/vec2.hpp>

#include "zoetrope/gl/mesh.hpp"

namespace zoetrope::scene {

/// A vec2 of whole numbers for each corner, from 0 to `cells`.
gl::Buffer grid_vertices(gl::Device& device, glm::ivec2 cells);

/// Six 16-bit indices for each cell. Laid along x and z, the triangles face up.
gl::Buffer grid_indices(gl::Device& device, glm::ivec2 cells);

}  // namespace zoetrope::scene
