// What a Meadow is asked to draw.
#pragma once

#include "zoetrope/grass/blades.hpp"

namespace zoetrope::scene {
class GroundShadow;
}

namespace zoetrope::grass {

/// Clip planes that suit a meadow. The ground fades into the haze by the far one.
inline constexpr float near_plane_m = 0.1F;
inline constexpr float far_plane_m = 900;

using scene::WindShift;

struct Frame {
  /// Keep its eye near the origin, and travel by `scroll_m`.
  scene::View view;
  /// The world's x and z at the origin of the view's space. As it grows, the meadow moves the other way.
  glm::dvec2 scroll_m{};
  double time_s = 0;
  unsigned seed = 0;

  Method method = Method::tuned;
  bool grass = true;                            ///< False leaves the sky and a mown ground.
  const Trail* trail = nullptr;                 ///< Parts the grass of `tuned`.
  const scene::GroundShadow* shadow = nullptr;  ///< Falls on ground and blades.

  Optimisations optimisations;
  Overlay overlay = Overlay::none;
  /// Cull and pick detail for this view instead, to look at the result from outside.
  const scene::View* culling_view = nullptr;

  WindShift wind_shift;

  const scene::View& chooser() const { return culling_view != nullptr ? *culling_view : view; }
};

}  // namespace zoetrope::grass
