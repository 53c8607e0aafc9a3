// Draws sprites: those of one layer in their order, or scenery and actors by their feet. It is the same in
// every mode.
#pragma once

#include "zoetrope/tiles/draw/kit.hpp"

namespace zoetrope::tiles {

class SpriteBatch {
 public:
  explicit SpriteBatch(Kit& kit);

  /// Adds those of the layer's sprites that touch the view.
  void add_sprites(const LayerDraw& layer_draw);
  /// `feet` is a y in the layer's pixels.
  void add(const LayerDraw& layer_draw, const Sprite& sprite, double feet, glm::dvec2 shift = {});
  void add(const LayerDraw& layer_draw, const scene::Cutout& actor);

  /// Draws what has been added, in that order.
  void flush(const LayerDraw& layer_draw);
  /// The same, by rising feet. `actors` is their texture, and may be null.
  void flush_sorted(const LayerDraw& layer_draw, const gl::Texture* actors);

 private:
  struct Vertex {
    glm::vec2 device;
    glm::vec2 texel;
    glm::vec<4, std::uint16_t> source;
    glm::vec2 page_level;  ///< An actor's page is -1, or -2 if it is pixelated.
    glm::vec4 color;
  };
  using Quad = std::array<Vertex, 4>;
  using Corners = std::array<glm::dvec2, 4>;

  /// `look` has the picture's size as its texel, and the corners are in the layer's pixels.
  void add_quad(const LayerDraw& layer_draw, Corners corners, Tile flips, const Vertex& look, double feet);
  void draw(const gl::Program& program, const gl::DrawState& state, std::span<const Quad> quads);

  Kit& kit_;
  Quads quads_;
  std::vector<Quad> added_;
  std::vector<std::pair<double, std::size_t>>
      order_;  ///< The feet of each in the map's pixels, and its number.
  std::vector<Quad> sorted_;
};

}  // namespace zoetrope::tiles
