// Draws the sprites of a layer that touch the view. It is the same in every mode.
#pragma once

#include "zoetrope/tiles/draw/kit.hpp"

namespace zoetrope::tiles {

class SpriteBatch {
 public:
  explicit SpriteBatch(Kit& kit);

  void draw(const LayerDraw& layer_draw);

 private:
  using Corners = std::array<glm::dvec2, 4>;

  struct Vertex {
    glm::vec2 device;
    glm::vec2 texel;
    glm::vec<4, std::uint16_t> source;
    glm::vec3 page_opacity_level;
  };

  void add(const LayerDraw& layer_draw, const Sprite& sprite, const Corners& corners);
  void flush(const LayerDraw& layer_draw);

  Kit& kit_;
  Quads quads_;
  std::vector<Vertex> vertices_;
};

}  // namespace zoetrope::tiles
