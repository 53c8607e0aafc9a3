// Shows what a map holds besides its picture: outlines over the view, and in words what a click finds.
#pragma once

#include "zoetrope/tiles/queries.hpp"
#include "zoetrope/tiles/view.hpp"

namespace zoetrope::parallax {

/// Under the panels. `view` is the map's own.
void draw_shapes(const tiles::Map& map, const tiles::View& view, float pixel_ratio);

struct Finding {
  std::string heading;
  std::vector<std::string> details;
};

/// Adds what is at a pixel of the screen, from the front to the back.
void find_at(const tiles::Map& map, const tiles::View& view, glm::dvec2 pixel, float pixel_ratio,
             std::vector<Finding>& found);

}  // namespace zoetrope::parallax
