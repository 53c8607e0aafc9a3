// A rig's boxes and decals as one mesh with one texture, so that a creature is one draw call.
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
  /// One part's box, or its decals.
  struct Piece {
    int part;
    bool decals;
    std::uint32_t first_index;
    std::uint32_t index_count;
  };

  std::vector<SkinVertex> vertices;    ///< Part by part.
  std::vector<std::uint32_t> indices;  ///< Counter-clockwise triangles; every box comes before any decal.
  std::vector<Piece> pieces;
  io::Image atlas;  ///< sRGB with straight alpha: a cell for each colour, and each picture on a colour.
  int cell_side = 0;
};

/// Cells are made smaller than `cell_side`, a power of two, if the atlas would pass 2048 pixels.
Skin build_skin(const Rig& rig, int cell_side = 128);

/// Every vertex in the creature's space, given compose()'s matrices.
std::vector<glm::vec3> posed_positions(const Skin& skin, std::span<const glm::mat4> world);

}  // namespace zoetrope::rig
