// Draws Dear ImGui's output through the shared renderer, so that the panels work on every host.
#pragma once

#include "zoetrope/gl/device.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::app::ui {

class Painter {
 public:
  explicit Painter(gl::Device& device);

  /// Call before each ImGui frame: makes the fonts sharp for the display, with all that they have to show.
  void prepare(float pixel_ratio);

  /// Draws the last finished ImGui frame into the viewport.
  void paint();

  std::uint64_t gpu_bytes() const { return font_.bytes() + vertices_.bytes() + indices_.bytes(); }

 private:
  gl::Device& device_;
  gl::Program program_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::Mesh mesh_;
  gl::Texture font_;
  float pixel_ratio_ = 0;
};

}  // namespace zoetrope::app::ui
