// The textbook grass: one instance for each blade, at a position that was uploaded once.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/field.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::grass {

class ClassicBlades {
 public:
  explicit ClassicBlades(gl::Device& device);
  Drawn draw(const Field& field, const scene::Terrain& terrain);

 private:
  void scatter(int blades, unsigned seed);

  gl::Device& device_;
  scene::Variants programs_;
  gl::Buffer shape_;
  gl::Buffer positions_;
  gl::Mesh mesh_;
  int blades_ = 0;
  unsigned seed_ = 0;
};

}  // namespace zoetrope::grass
