// The sun's shadows, as cascaded depth maps. Their texels keep their places in the world, so edges stay still
// while the camera moves.
#pragma once

#include <array>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/scene/frame.hpp"

namespace zoetrope::scene {

struct ShadowOptions {
  int side_px = 1024;  ///< Of each cascade; cut to what the device allows.
  int cascades = 3;    ///< From 1 to 3. Each covers a quarter of the next one's depth.
};

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class ShadowMap {
 public:
  explicit ShadowMap(gl::Device& device, const ShadowOptions& options = {});

  /// Shadows cover what the camera sees between these depths. A change makes their edges jump.
  float from_m = 0;
  float to_m = 120;

  /// Call before the main pass. `draw_casters(pass)` gets a Frame for each cascade, with its target bound.
  /// Hand it to our renderers, or write depth yourself with `pass.view`.
  template <class Draw>
  void draw(const Frame& frame, Draw draw_casters) {
    cover_view(frame);
    draw_cascades(frame, draw_casters);
  }

  /// The same, with one cascade over a sphere in the view's space.
  template <class Draw>
  void draw(const Frame& frame, glm::vec3 centre, float radius, Draw draw_casters) {
    cover_sphere(frame, centre, radius);
    draw_cascades(frame, draw_casters);
  }

  /// Sets the uniforms of shaders/scene/shadow.glsl, for points that count from `origin_m`.
  void set_uniforms(const gl::Program& program, glm::dvec2 origin_m) const;

  /// Whether any shadow can fall in a sphere, whose centre counts from `origin_m`.
  bool reaches(glm::vec3 centre, float radius, glm::dvec2 origin_m) const;

  int cascades() const { return in_use_; }

 private:
  static constexpr int most_cascades = 3;

  /// A square of the sun's space, whose x and y are in metres.
  struct Cascade {
    glm::vec2 centre{};
    float radius = 1;
  };

  template <class Draw>
  void draw_cascades(const Frame& frame, Draw& draw_casters) {
    for (int index = 0; index < in_use_; ++index) {
      const gl::Pass pass(device_, {.target = &depths_, .viewport = area_of(index), .clear_depth = true});
      draw_casters(pass_of(frame, index));
    }
  }

  void cover_view(const Frame& frame);
  void cover_sphere(const Frame& frame, glm::vec3 centre, float radius);
  Cascade snapped(glm::vec3 centre, float radius) const;
  io::Rect area_of(int index) const;
  Frame pass_of(const Frame& frame, int index) const;

  gl::Device& device_;
  int most_in_use_;
  int side_px_;
  gl::Target depths_;

  int in_use_ = 0;
  bool covers_view_ = false;
  std::array<Cascade, most_cascades> cascades_;  ///< The widest first.
  glm::dvec2 origin_m_{};
  glm::mat4 sun_from_world_{1};
  float depth_m_ = 1;
};

}  // namespace zoetrope::scene
