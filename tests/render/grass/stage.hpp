// A meadow and a camera, for the render tests.
#pragma once

#include <doctest/doctest.h>

#include "zoetrope/grass/meadow.hpp"

#include "support/gpu.hpp"

namespace zoetrope::grass {

struct Stage {
  static constexpr int width = 480;
  static constexpr int height = 270;

  Stage() { look({.target = {0, 1.45F, 0}, .distance = 5, .pitch_rad = 0.1F}); }

  /// The target's y counts from the ground.
  void look(scene::Orbit orbit) {
    orbit.target.y += land.height_at(settings, frame.scroll_m);
    frame.view = orbit.view({width, height}, near_plane_m, far_plane_m);
  }

  io::Image picture() {
    return gpu.render(width, height, [&] { drawn = meadow.draw(settings, land, frame); });
  }

  scene::Frame scene_frame() const {
    return {frame.view, settings.environment(), frame.time_s, frame.scroll_m};
  }
  BladeOptions options() const {
    return {.trail = frame.trail, .optimisations = frame.optimisations, .culling_view = frame.culling_view};
  }

  test::Gpu gpu;
  Meadow meadow{gpu.device};
  Settings settings{.relief_m = 0};
  Land land;
  Frame frame;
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
