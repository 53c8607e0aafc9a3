// Which tiles of grass and patches of ground a view needs, and in how much detail. No GL.
#pragma once

#include <array>
#include <vector>

#include "zoetrope/grass/frame.hpp"
#include "zoetrope/grass/land.hpp"

namespace zoetrope::grass {

inline constexpr float tile_m = 2;

/// A blade of n segments has 2n + 1 vertices and 2n - 1 triangles.
struct Level {
  int segments;
  float until_m;   ///< By this distance its blades have taken the next level's shape.
  glm::vec3 tint;  ///< In Overlay::levels.
};
inline constexpr std::array<Level, 4> levels{{{5, 3, {1, 0.35F, 0.3F}},
                                              {3, 5.5F, {1, 0.8F, 0.25F}},
                                              {2, 10, {0.3F, 0.85F, 0.75F}},
                                              {1, 1e9F, {0.5F, 0.5F, 1}}}};

/// All blades stand up to this distance. Beyond it the share that stands falls as distance^-1.5.
inline constexpr float full_density_m = 5.5F;

/// Blades up to this multiple of the share are still drawn, narrowing to nothing.
inline constexpr float thinning_margin = 1.25F;

/// shaders/grass/tuned.vert has the same function for each blade.
float share_at(float distance_m);

/// How far from the eye `tuned` has grass: past the corners of the square that `classic` fills.
inline float reach_of(const Settings& settings) { return 0.9F * settings.field_m; }

inline float blades_per_tile(const Settings& settings) { return settings.blades_per_m2() * tile_m * tile_m; }

struct Tile {
  glm::ivec2 index{};    ///< In the world. It wraps every 2^24 tiles.
  glm::vec2 corner_m{};  ///< In the view's space.
  float distance_m = 0;  ///< No root in it is nearer the eye.
  int level = 0;
  int blades = 0;  ///< Those numbered below this are drawn.
};

/// Replaces the contents of `tiles`.
void choose_tiles(const Settings& settings, const Land& land, const Frame& frame, std::vector<Tile>& tiles);

/// A square of ground, in the view's space. Squares double in size with distance.
struct Patch {
  glm::vec2 corner_m{};
  float size_m = 0;
};

/// Replaces the contents of `patches`, near ones first.
void choose_patches(const Settings& settings, const Land& land, const Frame& frame,
                    std::vector<Patch>& patches);

}  // namespace zoetrope::grass
