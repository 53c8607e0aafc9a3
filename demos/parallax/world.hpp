// What the demo scrolls over: one of its own scenes, or the user's map or world.
#pragma once

#include <functional>
#include <optional>

#include "zoetrope/io/files.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::parallax {

/// The camera is measured in *units*: a map's pixels, or the design pixels of our own art, which is scaled to
/// suit the display.
struct World {
  /// Of our own scenes, only the scene. Without layers where `maps` are shown.
  std::shared_ptr<tiles::Map> map = std::make_shared<tiles::Map>();
  std::optional<tiles::World> maps;  ///< Several, which come and go with the view.
  double pixels_per_unit = 1;
  glm::vec4 background{0, 0, 0, 1};
  glm::dvec2 start{0, 0};
  glm::dvec2 content{0, 0};  ///< A map's tile or object that is nearest to `start`.
  glm::dvec2 drift_per_second{0, 0};
  bool sideways_only = false;
  std::optional<tiles::Box> bounds;  ///< A map's; our own scenes have none.

  /// Moves what moves by itself, before each frame.
  std::function<void(tiles::Scene& scene, const tiles::View& view, double seconds)> animate;
};

/// How large our own art is drawn in a view of this size: `eighths` pixels to 8 units.
int eighths_for(glm::ivec2 size_px);

World make_meadow(const io::FileSource& assets, int eighths, std::uint64_t seed);
World make_islands(const io::FileSource& assets, int eighths, std::uint64_t seed);

}  // namespace zoetrope::parallax
