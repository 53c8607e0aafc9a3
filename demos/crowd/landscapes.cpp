#include "landscapes.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::crowd {
namespace {

/// Far terrain is coarse and would bury characters, so the hills are lower under a crowd that is seen from
/// afar.
scene::Ground hills_under(float reach_m, float relief_m) {
  const float near_share = std::min(160 / reach_m, 1.0F);
  return scene::rolling_hills(relief_m * near_share * near_share);
}

}  // namespace

Landscape moonlit_field(float reach_m, float ground_y) {
  return {.site = {.ground = {.base_m = ground_y}},
          .environment = {.lighting = {.toward_sun = glm::normalize(glm::vec3(-0.5F, 0.72F, 0.48F)),
                                       .sun = {0.80F, 0.66F, 0.62F},
                                       .from_above = {0.22F, 0.24F, 0.48F},
                                       .from_below = {0.36F, 0.20F, 0.27F},
                                       .zenith = {0.010F, 0.012F, 0.065F},
                                       .horizon = {0.46F, 0.17F, 0.26F},
                                       .haze_distance = 120 + 6 * reach_m},
                          .clouds = {.cover = 0.12F},
                          .wind = {.strength = 0.15F},
                          .night = true,
                          .toward_moon = glm::normalize(glm::vec3(0.27F, 0.27F, -0.92F))},
          .turf = {.lush = {0.012F, 0.055F, 0.075F}, .dry = {0.035F, 0.11F, 0.095F}}};
}

Landscape evening_hills(int count) {
  const grass::Settings grass{{.blades = 220'000, .height_m = 0.6F, .flowers = 0.2F, .plumes = 0.06F},
                              {.cloud_cover = 0.34F,
                               .sun_heading_deg = -34,
                               .sun_elevation_deg = 12,
                               .haze_m = 620,
                               .horizon = {0.86F, 0.64F, 0.42F}}};
  return {.site = {.ground = hills_under(2.4F * std::sqrt(static_cast<float>(count)), grass.relief_m)},
          .environment = grass.environment(),
          .grass = grass};
}

Landscape meadow_for(const anim::Box& crowd, float spacing) {
  constexpr float stature_m = 1.5F;
  const float unit_m = stature_m / std::max(crowd.size().y, 0.4F * spacing);
  grass::Settings grass = grass::presets()[1].settings;
  grass.blades = 300'000;
  grass.height_m = std::max(0.2F * crowd.size().y * unit_m, 0.06F);
  grass.width_m = 0.02F;
  grass.flowers = 0.35F;
  grass.petal = grass::Settings().petal;
  grass.cloud_cover = 0.2F;
  grass.sun_heading_deg = -130;
  grass.sun_elevation_deg = 32;
  return {.site = {unit_m, crowd.min.y, hills_under(crowd.max.x * unit_m, 30)},
          .environment = grass.environment(),
          .grass = grass};
}

Landscape lawn_for(const anim::Box& crowd, float spacing) {
  Landscape lawn = meadow_for(crowd, spacing);
  lawn.site.ground = {};
  lawn.site.floor_y = std::clamp(0.0F, crowd.min.y - 0.3F * crowd.size().y, crowd.min.y);
  lawn.grass = grass::Settings{{.blades = 1'200'000,
                                .height_m = 0.11F,
                                .width_m = 0.018F,
                                .clumping = 0.2F,
                                .flowers = 0,
                                .plumes = 0,
                                .lush = lawn.grass->lush,
                                .dry = lawn.grass->dry},
                               *lawn.grass};
  return lawn;
}

Landscape battlefield() {
  const grass::Settings grass{{.blades = 260'000, .height_m = 0.34F, .flowers = 0.35F, .plumes = 0.03F},
                              {.wind_heading_deg = 100,
                               .cloud_cover = 0.3F,
                               .sun_heading_deg = -125,
                               .sun_elevation_deg = 20,
                               .haze_m = 620,
                               .horizon = {0.86F, 0.68F, 0.5F}}};
  return {.environment = grass.environment(), .grass = grass};
}

}  // namespace zoetrope::crowd
