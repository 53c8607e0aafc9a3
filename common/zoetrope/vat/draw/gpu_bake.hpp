// A Bake on the GPU, and characters in the form that its shaders read.
#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include "zoetrope/vat/bake.hpp"
#include "zoetrope/vat/character.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"

namespace zoetrope::vat {

/// The inputs of shaders/crowd/character.glsl.
struct PackedCharacter {
  glm::vec4 start;  ///< Position and scale.
  glm::vec4 run;    ///< The path's linear term, and paths a second.
  glm::vec4 bend;   ///< Its square term, and fades a second.
  glm::i16vec4 facing_from;
  glm::i16vec4 facing_to;
  glm::vec4 playback;  ///< Phase and cycles a second, for the playing clip and the previous one.
  glm::u8vec4 tint;
  glm::uvec3 timing;  ///< When it starts and when its fade does, in ticks, and both clips.

  PackedCharacter() = default;
  PackedCharacter(const Character& character, const Bake& bake);

  /// As an instance stream, or with one character to a vertex.
  static gl::Stream stream(const gl::Buffer& buffer, bool per_instance);
};

struct Sphere {
  glm::vec3 centre{};
  float radius = 0;
};

class GpuBake {
 public:
  /// The bake must outlive it.
  GpuBake(gl::Device& device, const Bake& bake);

  const Bake& bake() const { return bake_; }
  Surfaces& surfaces() { return surfaces_; }

  /// Holds the model throughout a clip.
  const Sphere& sphere(std::size_t clip) const { return spheres_[clip]; }

  /// The model's vertices with a buffer of PackedCharacter as instances.
  gl::Mesh mesh_with(const gl::Buffer& characters) const;

  /// Sets the uniforms of crowd/character.glsl, clips.glsl and tracks.glsl.
  void set_uniforms(const gl::Program& program, double time_s) const;

 private:
  gl::Device& device_;
  const Bake& bake_;
  Surfaces surfaces_;
  std::vector<Sphere> spheres_;
  gl::Buffer vertices_;
  IndexBuffer indices_;
  gl::Buffer clips_;
  gl::Texture positions_;
  gl::Texture normals_;
};

}  // namespace zoetrope::vat
