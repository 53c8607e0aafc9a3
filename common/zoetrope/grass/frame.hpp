// What a meadow is asked to draw.
#pragma once

#include "zoetrope/grass/settings.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::scene {
class GroundShadow;
}

namespace zoetrope::grass {

class Trail;

enum class Method { classic, tuned };

/// What the blades are coloured by. `mask` is white grass on black; all but `none` are for `tuned`.
enum class Overlay { none, tiles, levels, mask };

/// Clip planes that suit a meadow. The ground fades into the haze by the far one.
inline constexpr float near_plane_m = 0.1F;
inline constexpr float far_plane_m = 900;

/// Gusts and clouds are placed by the wind's heading times the time, so a change of heading would send them
/// racing. This makes up for it.
struct WindShift {
  glm::dvec2 gusts_m{};   ///< Along the wind and across it.
  glm::dvec2 clouds_s{};  ///< Seconds of travel along x and z.

  /// Keeps both where they are at this place and time, while the heading changes.
  void turn(float from_deg, float to_deg, glm::dvec2 scroll_m, double time_s);

  /// A point of the world in the wind's own axes.
  glm::dvec2 in_wind_axes(float heading_deg, glm::dvec2 point_m) const;

  glm::dvec2 cloud_travel_s(float heading_deg, double time_s) const;
};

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
