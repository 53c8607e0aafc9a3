#include "zoetrope/scene/patches.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/scene/frustum.hpp"

namespace zoetrope::scene {
namespace {

struct PatchTree {
  const Frame& frame;
  const Ground& ground;
  const PatchLod& lod;
  std::vector<Square>& patches;
  Frustum frustum{frame.view.clip_from_world};

  void descend(const Square& patch) {
    constexpr float smallest_m = 8;
    io::Box3 box = patch.box(ground, frame.origin_m);
    if (box.empty()) return;
    box.min.y = std::min(box.min.y, lod.centre.y);  // The farthest hills sink to eye level.
    if (!frustum.may_see(box.min, box.max)) return;
    if (patch.size_m <= smallest_m || patch.distance_to(lod.centre) >= lod.split_sizes * patch.size_m)
      return patches.push_back(patch);
    for (int quarter = 0; quarter < 4; ++quarter) descend(patch.quarter(quarter));
  }
};

}  // namespace

void choose_patches(const Frame& frame, const Ground& ground, const PatchLod& lod,
                    std::vector<Square>& patches) {
  patches.clear();
  PatchTree tree{frame, ground, lod, patches};
  const float largest_m = std::exp2(std::ceil(std::log2(lod.range_m / 3)));
  each_square(frame.origin_m, lod.centre, largest_m, 1.02F * lod.range_m,
              [&](const Square& root) { tree.descend(root); });
  std::sort(patches.begin(), patches.end(), [&](const Square& a, const Square& b) {
    return a.distance_to(lod.centre) < b.distance_to(lod.centre);
  });
}

}  // namespace zoetrope::scene
