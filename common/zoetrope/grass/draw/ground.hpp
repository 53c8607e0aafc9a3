// The terrain: one small grid, drawn once for each patch.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/draw/field.hpp"
#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

class Ground {
 public:
  explicit Ground(gl::Device& device);
  void draw(const Field& field);

 private:
  gl::Device& device_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Buffer instances_;
  gl::Mesh mesh_;
  std::vector<Patch> patches_;
};

}  // namespace zoetrope::grass
