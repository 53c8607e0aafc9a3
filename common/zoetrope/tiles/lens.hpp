// Places layers in a view, with its zoom kept in range.
#pragma once

#include "zoetrope/tiles/view.hpp"

namespace zoetrope::tiles {

class Lens {
 public:
  /// The screen shows the view at `screen_scale` of its size, with its centre moved by `screen_shift_px`.
  Lens(const Scene& scene, const View& view, double screen_scale = 1, glm::dvec2 screen_shift_px = {})
      : origin_(scene.parallax_origin),
        least_zoom_(least_zoom(scene, view.size_px)),
        screen_scale_(std::clamp(screen_scale, 0.55, 1.0)),
        screen_shift_px_(screen_shift_px),
        view_(view) {
    view_.zoom = std::clamp(view.zoom, least_zoom_, most_zoom);
  }

  Projection view_of(const Layer& layer) const { return through(layer, 1, {}); }
  Projection screen_of(const Layer& layer) const { return through(layer, screen_scale_, screen_shift_px_); }

 private:
  Projection through(const Layer& layer, double scale, glm::dvec2 shift_px) const {
    View own = view_;
    own.zoom = std::max(view_.zoom * (view_.parallax ? layer.parallax_scale : 1), least_zoom_) * scale;
    return project(layer_centre(layer, view_, origin_) - shift_px / own.zoom, own);
  }

  glm::dvec2 origin_;
  double least_zoom_;
  double screen_scale_;
  glm::dvec2 screen_shift_px_;
  View view_;
};

}  // namespace zoetrope::tiles
