// What the three renderers share: a model's textures, and a program for each kind of material.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/texture.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::vat {

class Surfaces {
 public:
  /// Switches in the shaders, beside those that the material decides.
  enum Variant : unsigned { plain = 0, flat = 1, fades = 2, inspect = 4, impostor = 8, extras = 16 };

  Surfaces(gl::Device& device, std::string vertex_shader, std::span<const io::Image> images);

  /// A program for the part, with the scene and the material set. It is compiled when first asked for.
  const gl::Program& prepare(const anim::Part& part, const scene::Frame& frame, unsigned variants = plain);

  /// A draw of the part with depth, and culling to suit its material.
  static gl::Draw draw_of(const scene::Frame& frame, const anim::Part& part, const gl::Program& program,
                          const gl::Mesh& mesh);

  /// The positions that the vertex shader computes for the mesh's first instance. `set_uniforms` gets the
  /// program.
  std::vector<glm::vec3> capture(const gl::Mesh& mesh, std::size_t vertex_count, unsigned variants,
                                 const std::function<void(const gl::Program&)>& set_uniforms);

 private:
  gl::Device& device_;
  std::string vertex_shader_;
  std::vector<gl::Texture> textures_;
  std::vector<gl::Sampling> samplings_;
  scene::Variants programs_;
};

/// Indices in the narrowest type that WebGL takes for so many vertices.
struct IndexBuffer {
  IndexBuffer(gl::Device& device, std::span<const std::uint32_t> indices, std::size_t vertex_count);

  gl::IndexType type;
  gl::Buffer buffer;
};

}  // namespace zoetrope::vat
