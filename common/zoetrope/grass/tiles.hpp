// Which tiles of grass a view needs, and at which LOD. No GL.
#pragma once

#include <array>
#include <vector>

#include "zoetrope/grass/field.hpp"

namespace zoetrope::grass {

inline constexpr float tile_m = 2;

/// A blade of n segments has 2n + 1 vertices and 2n - 1 triangles.
struct Lod {
  int segments;
  float morphs_from_m;  ///< From this distance its blades morph into the next LOD's shape...
  float until_m;        ///< ...and by this one they have it.
  glm::vec3 tint;       ///< In Overlay::levels.
};

/// A LOD starts to morph more than a quarter tile's diagonal after the one before it ends. Otherwise the
/// far corner of a quarter would jump when its near corner changed LOD.
inline constexpr std::array<Lod, 4> lods{{{5, 2.2F, 3, {1, 0.35F, 0.3F}},
                                          {3, 4.5F, 5.6F, {1, 0.8F, 0.25F}},
                                          {2, 7.1F, 10, {0.3F, 0.85F, 0.75F}},
                                          {1, 1e8F, 1e9F, {0.5F, 0.5F, 1}}}};

/// Blades up to this multiple of the share are still drawn, narrowing to nothing.
inline constexpr float thinning_margin = 1.25F;

inline float blades_per_tile(const Plants& plants) { return plants.blades_per_m2() * tile_m * tile_m; }

/// Tile numbers repeat after this many, which keeps them in a shader's integers.
inline constexpr int tile_period = 1 << 24;

/// A tile's blades take its quarters in turn: blade n grows in quarter n % 4. So a near tile, where each
/// blade costs most, can be culled and given its LOD quarter by quarter.
struct Tile {
  static constexpr int whole = -1;

  glm::ivec2 index{};    ///< In the world.
  glm::vec2 corner_m{};  ///< Of the whole tile, in the view's space.
  int quarter = whole;   ///< A tile that is drawn in quarters is also listed whole, with no blades.
  float distance_m = 0;  ///< No root in it has a smaller LOD distance.
  float order_m = 0;     ///< Rises from front to back.
  int lod = 0;
  int blades = 0;  ///< The blades of this part that are numbered below this are drawn.

  int first_blade() const { return quarter == whole ? 0 : quarter; }
  int stride() const { return quarter == whole ? 1 : 4; }
};

/// Replaces the contents of `tiles`.
void choose_tiles(const Field& field, std::vector<Tile>& tiles);

}  // namespace zoetrope::grass
