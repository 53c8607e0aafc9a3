// A meadow and a camera, for the render tests.
#pragma once

#include <doctest/doctest.h>

#include "zoetrope/grass/blades.hpp"
#include "zoetrope/scene/sky.hpp"

#include "support/gpu.hpp"

namespace zoetrope::grass {

struct Stage {
  static constexpr int width = 480;
  static constexpr int height = 270;

  Stage() { look({.target = {0, 1.45F, 0}, .distance = 5, .pitch_rad = 0.1F}); }

  /// The target's y counts from the ground.
  void look(scene::Orbit orbit) {
    orbit.target.y += file.ground().height_at(frame.origin_m);
    frame.view = orbit.view({width, height}, 0.1F, 900);
  }

  scene::Frame scene_frame() const {
    scene::Frame lit = frame;
    lit.environment = settings.environment();
    if (options.overlay == Overlay::mask) lit.environment.exposure = 0;
    return lit;
  }

  io::Image picture() {
    const scene::Frame lit = scene_frame();
    terrain.set_ground(file.ground());
    scene::Turf turf = turf_under(lit, terrain.ground(), settings, options);
    if (!file.grass) turf.cover = 0;
    return gpu.render(width, height, [&] {
      if (file.grass) drawn = blades.draw(lit, terrain, settings, options);
      terrain.draw(lit, turf);
      sky.draw(lit);
    });
  }

  test::Gpu gpu;
  scene::Terrain terrain{gpu.device};
  Blades blades{gpu.device};
  scene::Sky sky{gpu.device};
  SettingsFile file{{{}, {}, {.relief_m = 0}}};
  Settings& settings = file.settings;
  scene::Frame frame;  ///< Its environment is that of the settings.
  BladeOptions options;
  Drawn drawn;
};

/// The mean of the green channel over some columns and rows.
inline double brightness(const io::Image& picture, glm::ivec2 from, glm::ivec2 to) {
  double sum = 0;
  for (int y = from.y; y < to.y; ++y) {
    for (int x = from.x; x < to.x; ++x) sum += picture.at(x, y).g;
  }
  return sum / ((to.x - from.x) * (to.y - from.y));
}

}  // namespace zoetrope::grass
