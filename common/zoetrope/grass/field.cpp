#include "zoetrope/grass/field.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace zoetrope::grass {

Field::Field(const scene::Frame& drawn, const scene::Ground& land, const Plants& grown,
             const BladeOptions& how)
    : frame(drawn),
      ground(land),
      plants(grown),
      options(how),
      centre(land.lod_centre(camera(), drawn.origin_m)),
      above_m(centre.y - land.height_at(drawn.origin_m + glm::dvec2(centre.x, centre.z))) {
  constexpr float farthest_m = 400;
  constexpr float ordinary_lens = 0.31F;  // The tangent of half its narrowest field of view.
  constexpr float reach_per_height = 5;
  const scene::View& view = camera();
  const float half_height = 1 / std::abs(view.clip_from_view[1][1]);
  const float on_foot_m = 0.9F * plants.field_m;  // Past the corners of the square that `classic` fills.

  // An eye that rises sees more of each blade, and farther.
  float seen_from_m = 0;
  if (view.orthographic()) {
    const float steepness = std::max(std::abs(view.forward().y), 0.05F);
    lod_scale = 0;
    lod_offset_m = half_height / ordinary_lens;
    seen_from_m = lod_offset_m * steepness;
    reach_m = std::max(on_foot_m, 3 * std::hypot(1 / view.clip_from_view[0][0], half_height / steepness));
    // On hills, the foreground can be much farther from the centre than on level ground.
    const auto front =
        ground.hit(view.ray_through(view.size_px * glm::vec2(0.5F, 1)), frame.origin_m, 0, 2 * farthest_m);
    if (front) reach_m = std::max(reach_m, 2 * glm::distance(*front, centre));
  } else {
    lod_scale = std::min(half_height / ordinary_lens, 1.0F);
    seen_from_m = above_m * lod_scale;
    reach_m = std::max(on_foot_m, reach_per_height * seen_from_m) / lod_scale;
  }
  // A mesh's texture does not imitate far grass as our terrain does, so blades reach farther on it.
  if (ground.edge == scene::Ground::Edge::end) reach_m = std::max(reach_m, 2.5F * on_foot_m);
  reach_m = plants.range_m > 0 ? plants.range_m : std::min(reach_m, farthest_m);
  if (options.method == Method::classic) reach_m = plants.field_m / 2;

  // The cube root keeps the farthest blades as many pixels wide.
  spread = std::max(std::max(reach_m * lod_scale, 2 * lod_offset_m) / on_foot_m, 1.0F);
  full_density_m =
      glm::mix(4.5F, 14.0F, std::clamp((seen_from_m - 2.5F) / 8, 0.0F, 1.0F)) * std::cbrt(spread);
  if (lod_offset_m > farthest_m) reach_m = 1e-3F;  // Blades would be far smaller than a pixel.
}

const scene::View& Field::camera() const {
  if (options.culling_view != nullptr) return *options.culling_view;
  return frame.camera != nullptr ? *frame.camera : frame.view;
}

float Field::share_at(float lod_distance_m) const {
  const float nearness = full_density_m / std::max(lod_distance_m, full_density_m);
  return nearness * std::sqrt(nearness);
}

scene::Turf Field::turf() const {
  // Seen from outside a frozen view, most of the ground is bare.
  const bool outside = options.culling_view != nullptr && options.culling_view->eye != frame.view.eye;
  const float cover = std::min(std::sqrt(plants.blades_per_m2() * plants.width_m * plants.height_m), 1.0F);
  return {plants.lush, plants.dry, outside ? 0 : cover, centre, reach_m, plants.ground_color};
}

}  // namespace zoetrope::grass
