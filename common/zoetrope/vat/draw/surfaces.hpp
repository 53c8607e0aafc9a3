// What the three renderers share: a model's textures, and a program for each kind of material.
#pragma once

#include "zoetrope/anim/model.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::vat {

class Surfaces {
 public:
  /// Switches in the shaders, beside those that the material decides.
  enum Variant : unsigned {
    plain = 0,
    flat = 1U << 0U,
    fades = 1U << 1U,
    inspect = 1U << 2U,
    impostor_color = 1U << 3U,
    impostor_normal = 1U << 4U,
    extras = 1U << 5U,  ///< Morph targets, or more than four influences.
    tracks = 1U << 6U,
    bones = 1U << 7U,
    stretch = 1U << 8U,
    team = 1U << 9U,
    distant = 1U << 10U,        ///< Too small on screen for a material's maps.
    vertex_shadow = 1U << 11U,  ///< So small that the shadow map need only be read at its vertices.
    vast =
        1U << 12U,  ///< Its triangles are too large for haze and cloud shadow to be found at their corners.
  };

  /// The images must outlive it. Each goes to the GPU when it is first drawn.
  Surfaces(gl::Device& device, std::string vertex_shader, std::span<const io::Image> images);

  /// See scene::Variants.
  bool meets_new_kind(const scene::Frame& frame) { return programs_.meets_new_kind(frame); }
  const gl::Program& link(const anim::Part& part, const scene::Frame& frame, unsigned variants);

  /// A program for the part, with the scene and the material set.
  const gl::Program& prepare(const anim::Part& part, const scene::Frame& frame, unsigned variants = plain);

  /// A draw of the part with depth, and culling to suit its material.
  static gl::Draw draw_of(const scene::Frame& frame, const anim::Part& part, const gl::Program& program,
                          const gl::Mesh& mesh, unsigned variants = plain);

  /// The positions that the vertex shader computes for the mesh's first instance. `set_uniforms` gets the
  /// program.
  std::vector<glm::vec3> capture(const gl::Mesh& mesh, std::size_t vertex_count, unsigned variants,
                                 const std::function<void(const gl::Program&)>& set_uniforms);

 private:
  struct Slot {
    std::optional<gl::Texture> texture;
    gl::Sampling sampling;
  };

  const gl::Texture& texture_of(int image, gl::Format format, const anim::Material& material);
  glm::vec3 mean_of(int image);
  int layer_of(const anim::Material& material);
  void set_maps(const gl::Program& program, const anim::Material& material);

  gl::Device& device_;
  std::string vertex_shader_;
  std::span<const io::Image> images_;
  std::map<std::pair<int, gl::Format>, Slot> slots_;
  std::map<int, glm::vec3> means_;
  std::vector<glm::vec4> see_through_;
  scene::Variants programs_;
};

/// Indices in the narrowest type that WebGL takes for so many vertices.
struct IndexBuffer {
  IndexBuffer(gl::Device& device, std::span<const std::uint32_t> indices, std::size_t vertex_count);

  gl::IndexType type;
  gl::Buffer buffer;
};

}  // namespace zoetrope::vat
