#include "zoetrope/tiles/view.hpp"

#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/tiles/lens.hpp"

namespace zoetrope::tiles {

double least_zoom(const Scene& scene, glm::ivec2 size_px) {
  constexpr double most_pixels = 16'384;
  constexpr double most_places = 2'000;
  double least = std::max(std::max(size_px.x, size_px.y) / most_pixels, 1.0 / 64);
  for (const Layer& layer : scene.layers) {
    if (!layer.tiling.provider) continue;
    const Point places = layer.tiling.grid.places_of(layer.tiling.bounds).size();
    const glm::dvec2 needed = glm::dvec2(size_px) / (layer.tiling.grid.pitch_px() * most_places);
    for (const int axis : {0, 1}) {
      if (places[axis] > most_places) least = std::max(least, needed[axis]);
    }
  }
  return std::min(least, most_zoom);
}

glm::dvec2 layer_centre(const Layer& layer, const View& view, glm::dvec2 parallax_origin) {
  if (!view.parallax) return view.centre - layer.offset_px;
  return (parallax_origin + layer.speed * (view.centre - parallax_origin) - layer.offset_px -
          layer.parallax_shift_px) /
         layer.parallax_scale;
}

Projection project(glm::dvec2 centre, const View& view) {
  constexpr std::int64_t unit = Projection::unit;
  constexpr double farthest = endless / 2.0;
  Projection projection{.step = static_cast<int>(std::lround(unit / view.zoom)), .size_px = view.size_px};

  // A whole zoom is kept exact, so that all pixels of art are equally wide. Any other is rounded to what
  // `step` can say, so that a snapped picture moves without changing.
  const auto whole = static_cast<std::int64_t>(view.zoom);
  const bool is_whole = static_cast<double>(whole) == view.zoom;
  const double zoom = is_whole ? view.zoom : projection.zoom();

  for (const int axis : {0, 1}) {
    const double scroll = std::clamp(centre[axis], -farthest, farthest) * zoom - view.size_px[axis] / 2.0;
    const auto snapped = static_cast<std::int64_t>(std::ceil(scroll - 0.5));
    const std::int64_t halves = 2 * snapped + 1;  // The centre of the first device pixel.
    std::int64_t sample =
        is_whole ? floor_div(halves, 2 * whole) * unit + wrap(halves, 2 * whole) * unit / (2 * whole)
                 : floor_div(halves * projection.step, 2);
    if (!view.snap) sample += std::llround((scroll - static_cast<double>(snapped)) * projection.step);
    projection.origin[axis] = floor_div(sample, unit);
    projection.phase[axis] = static_cast<int>(wrap(sample, unit));
  }
  return projection;
}

scene::Camera2D camera_of(const Scene& scene, const Layer& layer, const View& view) {
  const Projection projection = Lens(scene, view).view_of(layer);
  const glm::dvec2 middle = glm::round(layer_centre(layer, view, scene.parallax_origin));
  return {.centre = middle + layer.offset_px,
          .centre_px = projection.to_device(middle),
          .zoom = projection.zoom()};
}

Box Projection::seen() const {
  const Point last = (Point(phase) + Point(size_px - 1) * std::int64_t{step}) / std::int64_t{unit};
  return {origin, origin + last + Point{1, 1}};
}

Point Projection::most_seen() const {
  return Projection{.phase = {unit - 1, unit - 1}, .step = step, .size_px = size_px}.seen().size();
}

int Projection::device_edge(int axis, std::int64_t layer_px) const {
  const std::int64_t from_origin = std::clamp<std::int64_t>(layer_px - origin[axis], 0, endless);
  return static_cast<int>(
      std::clamp<std::int64_t>(ceil_div(from_origin * unit - phase[axis], step), 0, size_px[axis]));
}

glm::dvec2 Projection::to_device(glm::dvec2 layer_point) const {
  return ((layer_point - glm::dvec2(origin)) * double{unit} - glm::dvec2(phase)) / static_cast<double>(step) +
         0.5;
}

Box window_of(const Layer& layer, const Footprint& footprint, const Projection& projection, int margin_px) {
  const Grid& grid = layer.tiling.grid;
  const Box bounds = grid.places_of(layer.tiling.bounds);
  if (bounds.empty()) return {};

  const Box seen = projection.seen().grown({margin_px, margin_px});
  const Box anchors{seen.min - footprint.reach.max + Point{1, 1}, seen.max - footprint.reach.min};
  const Box touched = grid.places_anchored_in(anchors);
  const Point most = grid.most_places(anchors.size() - projection.seen().size() + projection.most_seen());

  Box window;
  for (const int axis : {0, 1}) {
    const std::int64_t in_bounds =
        std::min(touched.max[axis], bounds.max[axis]) - std::max(touched.min[axis], bounds.min[axis]);
    const std::int64_t wanted = layer.speed[axis] == 0 ? std::max<std::int64_t>(in_bounds, 1) : most[axis];
    const std::int64_t size = std::min(wanted, bounds.size()[axis]);
    window.min[axis] = std::clamp(touched.min[axis], bounds.min[axis], bounds.max[axis] - size);
    window.max[axis] = window.min[axis] + size;
  }
  return window;
}

}  // namespace zoetrope::tiles
