// Polygons cut into triangles.
#pragma once

#include <glm/vec3.hpp>

#include "zoetrope/anim/import/fbx/tree.hpp"

namespace zoetrope::anim::fbx {

/// Appends the triangles of a polygon, which may be concave, as its corners' numbers plus `first`. They wind
/// as it does. The work counts against the tree's limit.
void triangulate(const Tree& tree, std::span<const glm::vec3> corners, std::uint32_t first,
                 std::vector<std::uint32_t>& triangles);

}  // namespace zoetrope::anim::fbx
