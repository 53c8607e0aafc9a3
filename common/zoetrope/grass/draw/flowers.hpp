// Blossoms and plumes that stand among the blades of `tuned`, in drifts.
#pragma once

#include "zoetrope/grass/draw/batches.hpp"
#include "zoetrope/grass/draw/plant_uniforms.hpp"
#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

class Flowers {
 public:
  explicit Flowers(gl::Device& device);
  void draw(const Field& field, const PlantUniforms& uniforms, std::span<const Tile> tiles);

 private:
  void draw(const Field& field, const PlantUniforms& uniforms, std::span<const Tile> tiles, bool plumes,
            bool near);

  scene::Variants blossoms_;
  scene::Variants plumes_;
  std::array<Batches, 4> groups_;  ///< The near and the far plants of each kind.
};

}  // namespace zoetrope::grass
