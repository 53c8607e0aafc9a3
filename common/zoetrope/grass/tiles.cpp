#include "zoetrope/grass/tiles.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/scene/frustum.hpp"

namespace zoetrope::grass {
namespace {

constexpr float smallest_patch_m = 8;
constexpr float largest_patch_m = 256;

struct Box {
  glm::vec3 min;
  glm::vec3 max;
};

float distance_to_square(glm::vec2 point, glm::vec2 corner, float size) {
  return glm::distance(point, glm::clamp(point, corner, corner + size));
}

/// The ground as one frame's camera meets it.
struct Survey {
  const Settings& settings;
  const Land& land;
  glm::dvec2 scroll_m;
  glm::vec2 eye;
  float eye_y;
  scene::Frustum frustum;

  Survey(const Settings& field, const Land& ground, const Frame& frame, const scene::View& view)
      : settings(field),
        land(ground),
        scroll_m(frame.scroll_m),
        eye(view.eye.x, view.eye.z),
        eye_y(view.eye.y),
        frustum(view.clip_from_world) {}

  /// A plant whose root is farther out of view than its length is unseen.
  float outside(const Box& box) const { return frustum.outside(box.min, box.max); }

  Box box_of(glm::vec2 corner, float size) const {
    const glm::vec2 range = land.height_range(settings, scroll_m + glm::dvec2(corner), size);
    return {{corner.x, range[0], corner.y}, {corner.x + size, range[1], corner.y + size}};
  }

  /// Visits the squares of the world's grid of `size` that come within `reach` of the eye.
  template <class Visit>
  void each_square(float size, float reach, Visit visit) const {
    const glm::dvec2 first = glm::floor((scroll_m + glm::dvec2(eye - reach)) / double{size});
    const int count = static_cast<int>(2 * reach / size) + 2;
    for (int z = 0; z < count; ++z) {
      for (int x = 0; x < count; ++x) {
        const glm::dvec2 index = first + glm::dvec2(x, z);
        const glm::vec2 corner = index * double{size} - scroll_m;
        if (distance_to_square(eye, corner, size) < reach) visit(index, corner);
      }
    }
  }
};

/// A patch is split while it is nearer than twice its size, which shaders/grass/ground.vert relies on.
void split(const Survey& survey, const Patch& patch, std::vector<Patch>& patches) {
  const float distance = distance_to_square(survey.eye, patch.corner_m, patch.size_m);
  Box box = survey.box_of(patch.corner_m, patch.size_m);
  box.min.y = std::min(box.min.y, survey.eye_y);  // The farthest hills sink to eye level.
  if (survey.outside(box) > 0) return;
  if (patch.size_m <= smallest_patch_m || distance >= 2 * patch.size_m) return patches.push_back(patch);
  const float half = patch.size_m / 2;
  for (int quarter = 0; quarter < 4; ++quarter) {
    split(survey, {patch.corner_m + half * glm::vec2(quarter % 2, quarter / 2), half}, patches);
  }
}

}  // namespace

float full_density_m(const Settings& settings, const Land& land, const Frame& frame) {
  const glm::vec3 eye = frame.chooser().eye;
  const float above_m = eye.y - land.height_at(settings, frame.scroll_m + glm::dvec2(eye.x, eye.z));
  return glm::mix(4.5F, 14.0F, std::clamp((above_m - 2.5F) / 8, 0.0F, 1.0F));
}

float share_at(float distance_m, float full_m) {
  const float nearness = full_m / std::max(distance_m, full_m);
  return nearness * std::sqrt(nearness);
}

void choose_tiles(const Settings& settings, const Land& land, const Frame& frame, std::vector<Tile>& tiles) {
  constexpr float quartered_within_m = 14;
  const Optimisations& use = frame.optimisations;
  const Survey survey(settings, land, frame, frame.chooser());
  const glm::vec3 eye = frame.chooser().eye;
  const float full_m = full_density_m(settings, land, frame);
  const float longest_blade = 1.5F * settings.height_m;
  const float longest_plant = 1.55F * settings.height_m + 0.45F * std::sqrt(settings.height_m) +
                              settings.width_m / share_at(reach_of(settings), full_m);
  const auto culled = [&](const Box& roots, float length) {
    return use.cull && survey.outside(roots) > length;
  };

  const auto measured = [&](Tile tile, const Box& roots) {
    tile.distance_m = glm::distance(eye, glm::clamp(eye, roots.min, roots.max));
    const float share = use.thin ? share_at(tile.distance_m, full_m) : 1;
    while (use.simplify && tile.distance_m >= levels[tile.level].until_m) ++tile.level;
    if (!culled(roots, longest_blade + settings.width_m / share)) {
      tile.blades =
          static_cast<int>(std::ceil(blades_per_tile(settings) * std::min(share * thinning_margin, 1.0F)));
    }
    return tile;
  };

  tiles.clear();
  survey.each_square(tile_m, reach_of(settings), [&](glm::dvec2 index, glm::vec2 corner) {
    // The first test needs no heights, and rules out most tiles.
    const glm::vec2 end = corner + tile_m;
    if (culled({{corner.x, 0, corner.y}, {end.x, settings.relief_m, end.y}}, longest_plant)) return;
    const Box roots = survey.box_of(corner, tile_m);
    const Tile place{.index = glm::mod(index, double{tile_period}), .corner_m = corner};
    const Tile tile = measured(place, roots);
    if (tile.distance_m >= reach_of(settings) || culled(roots, longest_plant)) return;
    tiles.push_back(tile);
    if (tile.distance_m >= quartered_within_m) return;

    tiles.back().blades = 0;
    for (Tile part = place; ++part.quarter < 4;) {
      const glm::vec2 step = glm::ivec2(part.quarter % 2, part.quarter / 2);
      const Tile quarter = measured(part, survey.box_of(corner + step * (tile_m / 2), tile_m / 2));
      if (quarter.blades > 0) tiles.push_back(quarter);
    }
  });
  if (use.sort) {
    std::sort(tiles.begin(), tiles.end(),
              [](const Tile& a, const Tile& b) { return a.distance_m < b.distance_m; });
  }
}

void choose_patches(const Settings& settings, const Land& land, const Frame& frame,
                    std::vector<Patch>& patches) {
  const Survey survey(settings, land, frame, frame.view);
  patches.clear();
  survey.each_square(largest_patch_m, 0.75F * far_plane_m, [&](glm::dvec2 /*index*/, glm::vec2 corner) {
    split(survey, {corner, largest_patch_m}, patches);
  });
  const auto distance = [&](const Patch& patch) {
    return distance_to_square(survey.eye, patch.corner_m, patch.size_m);
  };
  std::sort(patches.begin(), patches.end(),
            [&](const Patch& a, const Patch& b) { return distance(a) < distance(b); });
}

}  // namespace zoetrope::grass
