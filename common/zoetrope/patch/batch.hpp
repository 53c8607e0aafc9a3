// The front door: load a pack, run its tags with a Player, and draw any number of copies in one call.
#pragma once

#include <span>

#include "zoetrope/patch/pack_file.hpp"
#include "zoetrope/patch/player.hpp"
#include "zoetrope/patch/renderer.hpp"
#include "zoetrope/scene/camera_2d.hpp"

namespace zoetrope::patch {

/// One copy of a sprite, in the camera's world.
struct Instance {
  int frame = 0;
  glm::dvec2 position{};
  glm::vec2 pivot{};   ///< The pixel of the picture that stands at `position`.
  glm::vec2 scale{1};  ///< A negative x flips it.
  float clockwise_rad = 0;
  glm::vec4 color{1};  ///< Multiplies the picture. Premultiplied.
};

/// One serves any number of sprites. It allocates only for more instances than ever before.
class Batch {
 public:
  explicit Batch(gl::Device& device) : device_(device), single_(device) {}

  /// Blends them in order over the viewport, whose size is `viewport_px`. All share the mip level of their
  /// mean scale. It is one call for Layout::cells, and one each for a pack in another layout.
  void draw(const Sprite& sprite, std::span<const Instance> instances, const scene::Camera2D& camera,
            glm::vec2 viewport_px, bool pixelated = false);

 private:
  struct Vertex {
    glm::vec2 clip;
    glm::vec2 position;  ///< In the picture's pixels.
    glm::vec<4, std::uint16_t>
        blocks;  ///< Where the frame's block is in the index, at each of the two levels.
    glm::vec4 color;
  };

  void add(const Sprite& sprite, const Instance& instance, const glm::mat3& to_clip, int level, int coarse);
  void flush(const Sprite& sprite, int frame, float detail, bool pixelated);

  gl::Device& device_;
  Renderer single_;
  std::array<std::optional<gl::Program>, 4> programs_;  ///< With borders or without, for one level or two.
  std::vector<Vertex> vertices_;
  gl::Buffer vertex_buffer_;
  gl::Buffer index_buffer_;
  gl::Mesh mesh_;
  std::size_t room_ = 0;  ///< Quads that the buffers hold.
};

}  // namespace zoetrope::patch
