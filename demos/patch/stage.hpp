// All that the demo draws besides the sprite itself: backdrops, marks, the atlas, differences and the wrong
// ways.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/draw/levels.hpp"

#include "atlas_layout.hpp"
#include "options.hpp"

namespace zoetrope::patch::demo {

/// The picture's pixels are the camera's world.
struct Placement {
  scene::Camera2D camera;
  glm::vec2 viewport_size;
  bool pixelated = false;
};

/// A frame of a sprite, and where it goes.
struct SpriteDraw {
  const Sprite& sprite;
  int frame = 0;
  Placement placement;
};

class Stage {
 public:
  explicit Stage(gl::Device& device);

  Batch& batch() { return batch_; }

  void draw_backdrop(Backdrop backdrop, const app::Frame& frame);

  /// The wrong ways need a sprite in Layout::rectangles.
  void draw_picture(const SpriteDraw& sprite_draw, Drawing drawing);

  /// Marks what the frame does not share with the first.
  void mark_picture(const SpriteDraw& sprite_draw, float pixel_ratio);

  /// The pages, with the frame's own part marked.
  void draw_atlas(const SpriteDraw& sprite_draw, const AtlasLayout& layout, float pixel_ratio);

  /// Fills the framebuffer with the difference between `sprite_draw` and the same frame of `reference`.
  void draw_difference(const SpriteDraw& sprite_draw, Drawing drawing, const Sprite& reference);

  /// Frees the memory that draw_difference takes.
  void end_difference() { targets_ = {}; }

 private:
  void draw_quad(const gl::Program& program, gl::Blend blend = gl::Blend::premultiplied, int instances = 1);
  void draw_area(const gl::Program& program, const io::Rect& area, const Placement& placement,
                 int instances = 1);
  void draw_piece(const gl::Program& program, const gl::Texture& pages, Place offset, const io::Rect& area,
                  const Placement& placement);
  void mark_rect(const io::Rect& area, const Placement& placement, float pixel_ratio);
  void mark_cells(const SpriteDraw& sprite_draw, const io::Rect& area, int layer, float pixel_ratio);

  gl::Device& device_;
  gl::Quad quad_;
  Batch batch_;
  gl::Program backdrop_;
  gl::Program piece_;
  gl::Program page_;
  gl::Program rect_mark_;
  gl::Program cell_marks_;
  gl::Program difference_;
  std::array<gl::Target, 2> targets_;
};

}  // namespace zoetrope::patch::demo
