// Blossoms and plumes that stand among the blades of `tuned`, in drifts.
#pragma once

#include "zoetrope/grass/draw/batches.hpp"
#include "zoetrope/grass/draw/field.hpp"
#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

class Flowers {
 public:
  explicit Flowers(gl::Device& device);
  void draw(const Field& field, std::span<const Tile> tiles);

 private:
  void draw(const Field& field, std::span<const Tile> tiles, bool plumes, bool near);

  std::array<Batches, 4> groups_;  ///< The near and the far plants of each kind.
};

}  // namespace zoetrope::grass
