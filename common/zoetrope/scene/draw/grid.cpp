#include "zoetrope/scene/draw/grid.hpp"

#include <vector>

namespace zoetrope::scene {

gl::Buffer grid_vertices(gl::Device& device, glm::ivec2 cells) {
  std::vector<glm::vec2> corners;
  for (int y = 0; y <= cells.y; ++y) {
    for (int x = 0; x <= cells.x; ++x) corners.emplace_back(x, y);
  }
  return {device, {.contents = io::bytes_of(corners)}};
}

gl::Buffer grid_indices(gl::Device& device, glm::ivec2 cells) {
  const int row = cells.x + 1;
  std::vector<std::uint16_t> indices;
  for (int y = 0; y < cells.y; ++y) {
    for (int x = 0; x < cells.x; ++x) {
      for (const int step : {0, row, row + 1, 0, row + 1, 1})
        indices.push_back(static_cast<std::uint16_t>(y * row + x + step));
    }
  }
  return {device, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(indices)}};
}

}  // namespace zoetrope::scene
