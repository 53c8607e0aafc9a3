// The textbook grass: one instance for each blade, at a position that was uploaded once.
#pragma once

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/grass/field.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::grass {

/// Five triangles: x is the side of the blade, and y runs from its root to its tip.
inline constexpr std::array<glm::vec2, 15> classic_blade{{{-1, 0},
                                                          {1, 0},
                                                          {-1, 0.4F},
                                                          {1, 0},
                                                          {1, 0.4F},
                                                          {-1, 0.4F},
                                                          {-1, 0.4F},
                                                          {1, 0.4F},
                                                          {-1, 0.75F},
                                                          {1, 0.4F},
                                                          {1, 0.75F},
                                                          {-1, 0.75F},
                                                          {-1, 0.75F},
                                                          {1, 0.75F},
                                                          {0, 1}}};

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
