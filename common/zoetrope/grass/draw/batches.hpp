// The instances of `tuned`. Each names a tile and a plant in it; the shader derives the rest.
#pragma once

#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"

namespace zoetrope::grass {

/// As shaders/grass/plant.glsl reads it.
struct Batch {
  glm::vec2 corner_m;
  glm::ivec2 tile;
  int first_plant;
  int stride = 1;  ///< From the number of one plant to the next.
};

/// `vertices` holds a vec4 for each.
gl::MeshOptions batch_layout(const gl::Buffer& vertices, const gl::Buffer& batches,
                             const gl::Buffer* indices);

/// A shape and a buffer of instances for it. The buffer is drawn whenever it fills, so it never grows.
class Batches {
 public:
  Batches() = default;
  Batches(gl::Device& device, io::ByteView vertices, io::ByteView indices);

  /// Each batch until end() draws the shape's first `triangles`.
  void begin(const gl::Program& program, const gl::DrawState& state, int triangles);
  void add(const Batch& batch);
  void end();

 private:
  gl::Device* device_ = nullptr;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Buffer instances_;
  gl::Mesh mesh_;
  std::vector<Batch> waiting_;
  const gl::Program* program_ = nullptr;
  gl::DrawState state_;
  int triangles_ = 0;
};

}  // namespace zoetrope::grass
