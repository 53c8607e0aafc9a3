// Draws a creature in one call.
#pragma once

#include <memory>
#include <optional>

#include <glm/mat4x4.hpp>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/texture.hpp"
#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/rig/skin.hpp"
#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {
class Variants;
}

namespace zoetrope::rig {

enum class Method {
  classic,  ///< Local matrices go up, and every vertex multiplies its way to the root.
  tuned,    ///< The CPU composes each matrix once, and a vertex does one product.
};

struct Look {
  glm::mat4 placement{1};  ///< From the creature's space to the world's.
  int selected = none;     ///< Parts that are lit up, strongly and faintly.
  int hovered = none;
  glm::vec4 ghost{0};     ///< With any alpha, it is drawn as a veil of this sRGB colour. Draw those last.
  glm::dvec2 origin_m{};  ///< The world's x and z that `placement` counts from.
};

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Renderer {
 public:
  Renderer(gl::Device& device, Method method, const Skin& skin);

  /// After a change to a part's box or colour.
  void set_skin(const Skin& skin);

  Method method() const { return method_; }

  void draw(const scene::Frame& frame, const Rig& rig, const Posture& posture, const Look& look = {});

  /// Without shadows, in the scene that program() was last given by scene::set_scene or grass::set_light.
  void draw(const Rig& rig, const Posture& posture, const Look& look = {});
  const gl::Program& program() const;

  /// Where the vertex shader puts each of the skin's vertices. Waits for the GPU.
  std::vector<glm::vec3> read_positions(const Rig& rig, const Posture& posture);

 private:
  void upload(const Rig& rig, const Posture& posture);
  void draw_with(const gl::Program& program, gl::Blend blend, const Look& look);

  gl::Device& device_;
  Method method_;
  std::shared_ptr<scene::Variants> programs_;
  mutable std::optional<gl::Program> program_;
  gl::Buffer uniforms_;
  std::vector<glm::mat4> matrices_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Mesh mesh_;
  gl::Texture atlas_;
  int vertex_count_ = 0;
  int index_count_ = 0;
  int crisp_rows_ = 0;
};

}  // namespace zoetrope::rig
