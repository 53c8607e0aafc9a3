// A rig's boxes, meshes and decals as one mesh with one texture, so that a creature is one draw call.
#pragma once

#include <cstdint>
#include <span>

#include <glm/fwd.hpp>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

struct SkinVertex {
  glm::vec3 position;  ///< From its part's pivot.
  glm::vec3 normal;
  glm::vec2 uv;
  std::uint32_t part;
};

struct Skin {
  /// One part's box, its meshes, or its decals.
  struct Piece {
    int part;
    bool decals;
    std::uint32_t first_index;
    std::uint32_t index_count;
    bool meshes = false;
  };

  std::vector<SkinVertex> vertices;    ///< Part by part.
  std::vector<std::uint32_t> indices;  ///< Counter-clockwise triangles; decals come last.
  std::vector<Piece> pieces;
  io::Image atlas;  ///< sRGB with straight alpha: a cell for each colour, and each picture on a colour.
  int cell_side = 0;

  /// The rows at the bottom of the atlas that hold the meshes' textures, which are not to be filtered.
  int crisp_rows = 0;
};

/// Cells are made smaller than `cell_side`, a power of two, if the atlas would pass 2048 pixels.
Skin build_skin(const Rig& rig, int cell_side = 128);

/// Every vertex in the creature's space, given compose()'s matrices.
std::vector<glm::vec3> posed_positions(const Skin& skin, std::span<const glm::mat4> world);

}  // namespace zoetrope::rig
