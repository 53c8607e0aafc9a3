#include "zoetrope/grass/settings.hpp"

#include <algorithm>
#include <array>

namespace zoetrope::grass {

namespace {

glm::dvec2 size_of(const MapFile& map, float longer_side_m) {
  const glm::dvec2 size(map.values->values.width, map.values->values.height);
  return size * (longer_side_m / std::max(size.x, size.y));
}

}  // namespace

scene::Ground SettingsFile::ground() const {
  scene::Ground ground = terrain ? terrain->ground : scene::rolling_hills(settings.relief_m);
  if (height_map.values && !terrain) {
    ground.heights = height_map.values;
    ground.size_m = size_of(height_map, settings.map_size_m);
    ground.edge = scene::Ground::Edge::mirror;
  }
  if (density_map.values) {
    ground.densities = {density_map.values, &density_map.values->values};
    ground.densities_size_m = terrain ? ground.size_m : size_of(density_map, settings.map_size_m);
  }
  ground.slope_limit_deg = settings.slope_limit_deg;
  return ground;
}

scene::Environment Settings::environment() const {
  const glm::vec3 toward_sun = scene::toward_sky(sun_heading_deg, sun_elevation_deg);
  const scene::Lighting lighting{
      .toward_sun = toward_sun,
      .sun = sun,
      .from_above = ambient,
      .from_below = (lush + dry) * (ambient + sun * toward_sun.y) * 0.5F + ambient * 0.2F,
      .zenith = zenith,
      .horizon = horizon,
      .haze_distance = haze_m};
  return {.lighting = lighting, .clouds = {.cover = cloud_cover}, .wind = {wind, wind_heading_deg}};
}

std::span<const Preset> presets() {
  static const std::array all{
      Preset{"golden", "Golden hour", {}},
      Preset{"spring",
             "Spring morning",
             {{.height_m = 0.6F,
               .clumping = 0.55F,
               .flowers = 0.9F,
               .plumes = 0,
               .lush = {0.06F, 0.2F, 0.035F},
               .dry = {0.25F, 0.34F, 0.06F},
               .petal = {0.85F, 0.035F, 0.02F}},
              {.wind = 0.35F,
               .cloud_cover = 0.36F,
               .sun_heading_deg = -40,
               .sun_elevation_deg = 34,
               .haze_m = 700,
               .sun = {1.35F, 1.27F, 1.05F},
               .ambient = {0.32F, 0.43F, 0.58F},
               .zenith = {0.045F, 0.2F, 0.66F},
               .horizon = {0.56F, 0.74F, 0.92F}}}},
      Preset{"pampas",
             "Pampas at dusk",
             {{.height_m = 0.9F,
               .clumping = 0.9F,
               .flowers = 0,
               .plumes = 0.85F,
               .lush = {0.11F, 0.105F, 0.03F},
               .dry = {0.32F, 0.23F, 0.085F}},
              {.wind = 0.55F,
               .cloud_cover = 0.34F,
               .sun_heading_deg = -14,
               .sun_elevation_deg = 6.5F,
               .haze_m = 380,
               .sun = {2.3F, 1.2F, 0.42F},
               .ambient = {0.25F, 0.3F, 0.4F},
               .zenith = {0.07F, 0.1F, 0.27F},
               .horizon = {0.52F, 0.33F, 0.29F}}}},
      Preset{"storm",
             "Before the storm",
             {{.height_m = 1,
               .flowers = 0.12F,
               .plumes = 0.15F,
               .lush = {0.04F, 0.15F, 0.05F},
               .dry = {0.2F, 0.29F, 0.1F},
               .petal = {0.4F, 0.35F, 0.9F}},
              {.wind = 0.95F,
               .wind_heading_deg = -75,
               .cloud_cover = 0.68F,
               .sun_heading_deg = 70,
               .sun_elevation_deg = 24,
               .haze_m = 330,
               .sun = {1.5F, 1.42F, 1.1F},
               .ambient = {0.22F, 0.29F, 0.37F},
               .zenith = {0.035F, 0.055F, 0.1F},
               .horizon = {0.23F, 0.3F, 0.37F}}}},
  };
  return all;
}

}  // namespace zoetrope::grass
