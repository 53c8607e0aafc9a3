// Draws a creature in one call, and what blends of it in a second.
#pragma once

#include <glm/mat4x4.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/rig/creature.hpp"
#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/rig/skin.hpp"
#include "zoetrope/scene/draw/variants.hpp"

namespace zoetrope::rig {

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Renderer {
 public:
  Renderer(gl::Device& device, Method method, const Skin& skin);

  /// After a change to a part's box or colour.
  void set_skin(const Skin& skin);

  Method method() const { return method_; }

  void draw(const scene::Frame& frame, const Rig& rig, const Stance& stance, const DrawOptions& options = {});

  /// Where the vertex shader puts each of the skin's vertices. Waits for the GPU.
  std::vector<glm::vec3> read_positions(const Rig& rig, const Posture& posture);

 private:
  void pose(const Rig& rig, const Posture& posture);
  bool may_show(const glm::mat4& clip_from_creature) const;

  gl::Device& device_;
  Method method_;
  scene::Variants programs_;
  gl::Buffer uniforms_;
  std::vector<glm::mat4> matrices_;
  std::vector<float> reaches_;  ///< How far each part's skin is from its pivot, at most.
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Mesh mesh_;
  gl::Texture atlas_;
  int vertex_count_ = 0;
  int index_count_ = 0;
  int blended_count_ = 0;
  bool has_two_sides_ = false;
};

}  // namespace zoetrope::rig
