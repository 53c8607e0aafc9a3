#include "zoetrope/grass/tiles.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/scene/frustum.hpp"
#include "zoetrope/scene/squares.hpp"

namespace zoetrope::grass {
namespace {

/// A plant whose root is farther out of view than its length is unseen.
struct TileTree {
  const Field& field;
  std::vector<Tile>& tiles;
  const Plants& plants = field.plants;
  const Optimisations& use = field.options.optimisations;
  scene::Frustum frustum{field.camera().clip_from_world};

  bool culled(const io::Box3& roots, float length) const {
    return roots.empty() || (use.cull && frustum.outside(roots.min, roots.max) > length);
  }

  float distance_to(const io::Box3& roots) const {
    return glm::distance(field.centre, glm::clamp(field.centre, roots.min, roots.max));
  }

  Tile measured(Tile tile, const io::Box3& roots) const {
    if (roots.empty()) return tile;
    tile.distance_m = field.lod_distance(distance_to(roots));
    tile.order_m =
        field.camera().orthographic() ? glm::dot(roots.centre(), field.camera().forward()) : tile.distance_m;
    const float share = use.thin ? field.share_at(tile.distance_m) : 1;
    while (use.simplify && tile.distance_m >= lods[tile.lod].until_m) ++tile.lod;
    if (!culled(roots, 1.5F * plants.height_m + plants.width_m / share)) {
      tile.blades =
          static_cast<int>(std::ceil(blades_per_tile(plants) * std::min(share * thinning_margin, 1.0F)));
    }
    return tile;
  }

  void add(const scene::Square& square, const io::Box3& roots) {
    constexpr float quartered_within_m = 14;
    const glm::dvec2 index =
        glm::round((field.frame.origin_m + glm::dvec2(square.corner_m)) / double{tile_m});
    const Tile place{.index = glm::mod(index, double{tile_period}), .corner_m = square.corner_m};
    tiles.push_back(measured(place, roots));
    if (tiles.back().distance_m >= quartered_within_m) return;

    tiles.back().blades = 0;
    for (Tile part = place; ++part.quarter < 4;) {
      const Tile quarter =
          measured(part, square.quarter(part.quarter).box(field.ground, field.frame.origin_m));
      if (quarter.blades > 0) tiles.push_back(quarter);
    }
  }

  void descend(const scene::Square& square) {
    const float longest_plant = 1.55F * plants.height_m + 0.45F * std::sqrt(plants.height_m) +
                                plants.width_m / field.share_at(field.lod_distance(field.reach_m));
    const io::Box3 roots = square.box(field.ground, field.frame.origin_m);
    if (culled(roots, longest_plant) || distance_to(roots) >= field.reach_m) return;
    if (square.size_m <= tile_m) return add(square, roots);
    for (int quarter = 0; quarter < 4; ++quarter) descend(square.quarter(quarter));
  }
};

}  // namespace

void choose_tiles(const Field& field, std::vector<Tile>& tiles) {
  tiles.clear();
  TileTree tree{field, tiles};
  scene::each_square(field.frame.origin_m, field.centre, 16 * tile_m, field.reach_m,
                     [&](const scene::Square& root) { tree.descend(root); });
  if (field.options.optimisations.sort)
    std::sort(tiles.begin(), tiles.end(), [](const Tile& a, const Tile& b) { return a.order_m < b.order_m; });
}

}  // namespace zoetrope::grass
