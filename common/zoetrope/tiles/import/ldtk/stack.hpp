// LDtk lets tiles pile up in a cell, lie off the grid and be see-through, and a Layer has one tile a cell. So
// an LDtk layer becomes a stack of Layers, with sprites for the odd tiles, that draws them in the same order.
#pragma once

#include "zoetrope/tiles/stored_tiles.hpp"

namespace zoetrope::tiles::ldtk {

class Stack {
 public:
  /// Each of its layers is a copy of `blank`, which has the grid and the bounds. `file` is for messages.
  Stack(Layer blank, std::string file);

  /// Over all that were added before.
  void add(Tile tile, glm::dvec2 corner_px, int side_px, float opacity);

  /// Bottom first; at least one. Tiles that reach out of the level are clipped to it.
  std::vector<Layer> take(const Box& level_px);

 private:
  Layer& layer_at(int height);

  Layer blank_;
  std::string file_;
  std::vector<Layer> layers_;
  Box covered_px_;
  io::Raster<int> heights_;  ///< How many layers are taken over each cell.
};

}  // namespace zoetrope::tiles::ldtk
