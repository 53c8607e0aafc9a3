// Real skeletal animation: the CPU poses each character's hierarchy every frame, and the vertex shader skins
// it. It is what a bake is checked against, and what it has to beat.
#pragma once

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/character.hpp"
#include "zoetrope/vat/draw/surfaces.hpp"

namespace zoetrope::vat {

class SkinnedRenderer {
 public:
  /// The model must outlive it.
  SkinnedRenderer(gl::Device& device, const anim::Model& model);

  void draw(const scene::Frame& frame, std::span<const Character> characters);

  /// Each vertex's place as the shader computes it. Waits for the GPU.
  std::vector<glm::vec3> capture(const Character& character, double time_s);

 private:
  /// Poses as many of the characters as the texture holds, and returns how many.
  std::size_t upload_poses(std::span<const Character> characters, double time_s);
  void set_uniforms(const gl::Program& program) const;

  gl::Device& device_;
  const anim::Model& model_;
  anim::Pose pose_;
  Surfaces surfaces_;
  unsigned variants_ = Surfaces::plain;
  gl::Buffer vertices_;
  IndexBuffer indices_;
  gl::Mesh mesh_;
  gl::Texture extras_;

  std::size_t texels_per_pose_;
  std::vector<glm::vec4> pose_texels_;
  gl::Texture poses_;
};

}  // namespace zoetrope::vat
