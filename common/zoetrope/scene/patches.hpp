// Which patches of terrain a view needs. They double in size with distance. No GL.
#pragma once

#include <vector>

#include "zoetrope/scene/frame.hpp"
#include "zoetrope/scene/squares.hpp"

namespace zoetrope::scene {

struct PatchLod {
  glm::vec3 centre{};
  float range_m = 0;
  /// A patch is split while it is nearer than this many of its sizes, which shaders/scene/terrain.vert relies
  /// on.
  float split_sizes = 2;
};

/// Replaces the contents of `patches`, near ones first.
void choose_patches(const Frame& frame, const Ground& ground, const PatchLod& lod,
                    std::vector<Square>& patches);

}  // namespace zoetrope::scene
