// Plays a ClassicBake: one texel for each vertex, at the nearest step. It has no normals and no crossfades.
#pragma once

#include "zoetrope/vat/baselines/classic_bake.hpp"
#include "zoetrope/vat/character.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"

namespace zoetrope::vat {

class ClassicRenderer {
 public:
  /// The model and its bake must outlive it.
  ClassicRenderer(gl::Device& device, const anim::Model& model, const ClassicBake& bake);

  void draw(const scene::Frame& frame, std::span<const Character> characters);

  /// Each vertex's place as the shader computes it. Waits for the GPU.
  std::vector<glm::vec3> capture(const Character& character, double time_s);

  /// Sets the uniforms of crowd/classic_texture.glsl.
  void set_uniforms(const gl::Program& program) const;

 private:
  struct Instance {
    glm::mat3x4 rows;  ///< Of the matrix from model to world.
    glm::vec3 tint;
    int step;
  };

  void upload(std::span<const Character> characters, double time_s);

  gl::Device& device_;
  const anim::Model& model_;
  const ClassicBake& bake_;
  Surfaces surfaces_;
  gl::Texture offsets_;
  gl::Buffer rest_;
  gl::Buffer vertices_;
  IndexBuffer indices_;
  std::vector<Instance> instances_;
  gl::Buffer instance_buffer_;
  gl::Mesh mesh_;
};

}  // namespace zoetrope::vat
