// A rig's boxes, meshes and decals as one mesh with one texture, so that a creature is one draw call.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <glm/fwd.hpp>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

struct SkinVertex {
  glm::vec3 position;  ///< From its part's pivot.
  glm::vec3 normal;
  glm::vec2 uv;
  std::uint32_t part;
  /// For a box or a decal, 0 and 1. For a mesh, one more than its shading, and 1 if it is one-sided.
  glm::vec2 surface{0, 1};
};

struct Skin {
  /// One part's box, one of its meshes, or its decals.
  struct Piece {
    int part = 0;
    bool decals = false;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::optional<Mesh::Shading> shading{};  ///< Of a mesh.
    bool one_sided = true;
  };

  std::vector<SkinVertex> vertices;  ///< Part by part.
  std::vector<std::uint32_t>
      indices;  ///< Counter-clockwise triangles. Decals, and then meshes that blend, come last.
  std::uint32_t blended_indices = 0;
  std::vector<Piece> pieces;
  io::Image atlas;  ///< sRGB with straight alpha: a cell for each colour, and each picture on a colour.
  int cell_side = 0;
};

/// Cells are made smaller than `cell_side`, a power of two, if the atlas would pass 2048 pixels.
Skin build_skin(const Rig& rig, int cell_side = 128);

/// Every vertex in the creature's space, given compose()'s matrices.
std::vector<glm::vec3> posed_positions(const Skin& skin, std::span<const glm::mat4> world);

}  // namespace zoetrope::rig
