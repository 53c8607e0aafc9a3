// The sky with its sun and clouds, and the mountains round the horizon.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/draw/field.hpp"

namespace zoetrope::grass {

class Sky {
 public:
  explicit Sky(gl::Device& device);

  /// Draw it last: it fills only what is still at the far plane.
  void draw(const Field& field);

 private:
  /// A grid that its vertex shader lays on the sky.
  struct Shell {
    Shell(gl::Device& device, glm::ivec2 size);

    glm::ivec2 cells;

    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Mesh mesh;
  };

  gl::Device& device_;
  Shell dome_;
  Shell mountains_;
  Shell sun_;
  gl::Texture clouds_;
};

}  // namespace zoetrope::grass
