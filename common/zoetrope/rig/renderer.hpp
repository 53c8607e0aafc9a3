// Draws a creature in one call.
#pragma once

#include <glm/mat4x4.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/texture.hpp"
#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/rig/skin.hpp"

namespace zoetrope::rig {

enum class Method {
  classic,  ///< Local matrices go up, and every vertex multiplies its way to the root.
  tuned,    ///< The CPU composes each matrix once, and a vertex does one product.
};

struct Look {
  glm::mat4 placement{1};  ///< From the creature's space to the world's.
  int selected = none;     ///< Parts that are lit up, strongly and faintly.
  int hovered = none;
  glm::vec4 ghost{0};  ///< With any alpha, it is drawn as a veil of this sRGB colour. Draw those last.
};

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Renderer {
 public:
  Renderer(gl::Device& device, Method method, const Skin& skin);

  /// After a change to a part's box or colour.
  void set_skin(const Skin& skin);

  /// Before each draw, give this to scene::set_scene and, for cloud shadow, scene::set_clouds.
  const gl::Program& program() const { return program_; }
  Method method() const { return method_; }

  void draw(const Rig& rig, const Posture& posture, const Look& look = {});

  /// Where the vertex shader puts each of the skin's vertices. Waits for the GPU.
  std::vector<glm::vec3> read_positions(const Rig& rig, const Posture& posture);

 private:
  void upload(const Rig& rig, const Posture& posture);

  gl::Device& device_;
  Method method_;
  gl::Program program_;
  gl::Buffer uniforms_;
  std::vector<glm::mat4> matrices_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Mesh mesh_;
  gl::Texture atlas_;
  int vertex_count_ = 0;
  int index_count_ = 0;
};

}  // namespace zoetrope::rig
