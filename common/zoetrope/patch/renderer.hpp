// Draws any frame of a sprite as one quad.
#pragma once

#include <array>
#include <optional>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/patch/sprite.hpp"

namespace zoetrope::patch {

struct Placement {
  glm::vec2 viewport_size{1};

  /// Affine, from the picture's pixels to the viewport's, both from the top left. It also picks the mip
  /// level.
  glm::mat3 transform{1};

  glm::vec4 color{1};      ///< Multiplies the picture. Premultiplied.
  bool pixelated = false;  ///< Magnifies into squares, for pixel art.

  /// The transform that turns and scales a picture about its `pivot`, and puts that at `position`.
  static glm::mat3 pose(glm::vec2 pivot, glm::vec2 position, float scale, float clockwise_rad = 0);

  glm::mat3 to_clip() const;
};

/// One serves any number of sprites. It compiles each shader when it first needs it.
class Renderer {
 public:
  explicit Renderer(gl::Device& device) : device_(device), quad_(device) {}

  /// Blends `frame`, which the sprite must have, over the bound framebuffer.
  void draw(const Sprite& sprite, int frame, const Placement& placement);

  /// Draws `frame` at its own size and reads it back, premultiplied. Waits for the GPU.
  io::Image read_back(const Sprite& sprite, int frame);

 private:
  const gl::Program& program_for(const Sprite& sprite, bool between_levels);

  gl::Device& device_;
  gl::Quad quad_;
  /// For each layout and for borderless cells: with one level, and with two.
  std::array<std::array<std::optional<gl::Program>, 2>, 4> programs_;
};

}  // namespace zoetrope::patch
