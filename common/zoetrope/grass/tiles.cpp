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
  scene::Frustum frustum;
  glm::vec2 eye;

  Survey(const Settings& field, const Land& ground, const Frame& frame, const scene::View& view)
      : settings(field),
        land(ground),
        scroll_m(frame.scroll_m),
        frustum(view.clip_from_world),
        eye(view.eye.x, view.eye.z) {}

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
  const Box box = survey.box_of(patch.corner_m, patch.size_m);
  if (!survey.frustum.may_see(box.min, box.max)) return;
  if (patch.size_m <= smallest_patch_m || distance >= 2 * patch.size_m) return patches.push_back(patch);
  const float half = patch.size_m / 2;
  for (int quarter = 0; quarter < 4; ++quarter) {
    split(survey, {patch.corner_m + half * glm::vec2(quarter % 2, quarter / 2), half}, patches);
  }
}

}  // namespace

float share_at(float distance_m) {
  const float nearness = full_density_m / std::max(distance_m, full_density_m);
  return nearness * std::sqrt(nearness);
}

void choose_tiles(const Settings& settings, const Land& land, const Frame& frame, std::vector<Tile>& tiles) {
  constexpr double index_period = 1 << 24;
  const Optimisations& use = frame.optimisations;
  const Survey survey(settings, land, frame, frame.chooser());
  const glm::vec3 eye = frame.chooser().eye;

  // How far a plant can reach from its root: plumes are the tallest, and trodden blades lie the farthest out.
  const glm::vec3 up(0, 1.55F * settings.height_m + 0.45F * std::sqrt(settings.height_m), 0);
  const glm::vec3 out = glm::vec3(1, 0, 1) * (1.4F * settings.height_m + 4 * settings.width_m);
  const auto in_view = [&](const Box& roots) {
    return !use.cull || survey.frustum.may_see(roots.min - out, roots.max + out + up);
  };

  tiles.clear();
  survey.each_square(tile_m, reach_of(settings), [&](glm::dvec2 index, glm::vec2 corner) {
    // The first test needs no heights, and rules out most tiles.
    if (!in_view({{corner.x, 0, corner.y}, {corner.x + tile_m, settings.relief_m, corner.y + tile_m}}))
      return;
    const Box roots = survey.box_of(corner, tile_m);
    const float distance = glm::distance(eye, glm::clamp(eye, roots.min, roots.max));
    if (distance >= reach_of(settings) || !in_view(roots)) return;

    const float share = use.thin ? share_at(distance) : 1;
    int level = 0;
    while (use.simplify && distance >= levels[level].until_m) ++level;
    const float blades = blades_per_tile(settings) * std::min(share * thinning_margin, 1.0F);
    tiles.push_back(
        {glm::mod(index, index_period), corner, distance, level, static_cast<int>(std::ceil(blades))});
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
