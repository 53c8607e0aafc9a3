// Grass with no data for any blade: each instance is a batch of consecutive blades of one tile.
#pragma once

#include "zoetrope/grass/draw/batches.hpp"
#include "zoetrope/grass/draw/flowers.hpp"
#include "zoetrope/grass/draw/plant_uniforms.hpp"
#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

/// A vertex, as shaders/grass/tuned.vert reads it. Heights are shares of the blade's length.
struct BladeVertex {
  float blade;  ///< Within its batch.
  float side;   ///< -1 or 1, and 0 at the tip.
  float height;
  float coarse_height;  ///< Where it morphs to, to give the next LOD's shape.
};

inline constexpr int batch_blades = 20;

/// One batch of a LOD: each blade's vertices, in pairs from its root, then its tip.
std::vector<BladeVertex> batch_vertices(int lod);

/// Sets the uniforms that shaders/grass/tuned.vert adds to those of PlantUniforms.
void set_blade_uniforms(const gl::Program& program, const Field& field, int lod);

class TunedBlades {
 public:
  explicit TunedBlades(gl::Device& device);
  Drawn draw(const Field& field, const scene::Terrain& terrain);

 private:
  scene::Variants programs_;
  PlantUniforms uniforms_;
  std::array<Batches, lods.size()> batches_;
  Flowers flowers_;
  std::vector<Tile> tiles_;
};

}  // namespace zoetrope::grass
