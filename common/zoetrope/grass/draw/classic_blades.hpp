// The textbook grass: one instance for each blade, at a position that was uploaded once.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/draw/field.hpp"

namespace zoetrope::grass {

class ClassicBlades {
 public:
  explicit ClassicBlades(gl::Device& device);
  Drawn draw(const Field& field);

 private:
  void sow(int blades, unsigned seed);

  gl::Device& device_;
  gl::Buffer shape_;
  gl::Buffer positions_;
  gl::Mesh mesh_;
  int blades_ = 0;
  unsigned seed_ = 0;
};

}  // namespace zoetrope::grass
