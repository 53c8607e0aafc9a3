// Blades from saved settings.
#include "zoetrope/grass/blades.hpp"

#include "game.hpp"

using namespace zoetrope;

void load_and_draw(gl::Device& device, const std::string& path) {
  const grass::SettingsFile meadow = grass::load(path);
  scene::Ground ground = meadow.ground();
  ground.base_m -= ground.height_at({0, 0});
  grass::Blades(device).draw({camera(), meadow.settings.environment()}, scene::Terrain(device, ground),
                             meadow.settings);
}
