// From a camera to the exact pixel of a layer under each pixel of the screen.
//
// Everything large is settled here, in 64 bits. Shaders get small whole numbers, so a picture is as steady
// at 10^9 as at 0, and all modes agree on every pixel.
#pragma once

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

/// The point of `layer` under the view's centre: it is shifted by (1 - speed) * (centre - parallax origin).
glm::dvec2 layer_centre(const Layer& layer, const View& view, glm::dvec2 parallax_origin);

/// The centre of device pixel d lies on the layer at origin + (phase + d * step) / unit.
struct Projection {
  static constexpr int unit = 1 << 16;

  Point origin{0, 0};
  glm::ivec2 phase{0, 0};
  int step = unit;
  glm::ivec2 size_px{0, 0};

  /// The layer's pixels that the view shows.
  Box seen() const;
  /// The largest that seen() gets at this zoom.
  Point most_seen() const;

  /// The first device pixel on `axis` that shows `layer_px` or what lies after it, from 0 to the view's size.
  int device_edge(int axis, std::int64_t layer_px) const;
  glm::dvec2 to_device(glm::dvec2 layer_point) const;
  double zoom() const { return static_cast<double>(unit) / step; }
};

/// Puts `centre`, a point of a layer, in the middle of the view.
Projection project(glm::dvec2 centre, const View& view);

/// The places that a layer's pool holds: those the view can touch, with a border of one to scroll into,
/// within the layer's bounds. Its size does not change with scrolling. A layer that moves along one axis only
/// has no border along the other. `margin_px` widens the view, for filtering.
Box window_of(const Layer& layer, const Footprint& footprint, const Projection& projection,
              int margin_px = 0);

}  // namespace zoetrope::tiles
