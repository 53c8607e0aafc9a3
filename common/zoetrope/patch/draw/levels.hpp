// Choosing a sprite's mip levels, and handing them to the shaders.
#pragma once

#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/draw/outline.hpp"

namespace zoetrope::patch {

/// As Level, but each list of pages is one array texture, so that one draw reaches them all.
struct GpuLevel {
  int width = 0;
  int height = 0;
  gl::Texture pages{};
  gl::Texture index_pages{};
  std::vector<Piece> frames;
  Place base;
  CellShape cell;

  std::vector<Outline> outlines{};  ///< Layout::cells only.

  /// Layout::cells only, and only a level so small that its whole frames take little room: those, side by
  /// side, each with its edge repeated round it. They spare each pixel the read of the index.
  gl::Texture unpacked{};

  Place unpacked_place(int frame) const {
    const int columns = unpacked.width() / (width + 2);
    return {0, frame % columns * (width + 2) + 1, frame / columns * (height + 2) + 1};
  }
};

/// From the viewport's pixels, counted from the top left, to clip space.
inline glm::mat3 clip_from_pixels(glm::vec2 viewport_px) {
  return {2 / viewport_px.x, 0, 0, 0, -2 / viewport_px.y, 0, -1, 1, 1};
}

/// The level for this many device pixels to a pixel of the picture. It comes in 256ths, as on a GPU.
float level_of_detail(const Sprite& sprite, float scale);

/// Sets the uniforms of levels.glsl and the textures, for a level of detail. With `unpacked`, the pages are
/// GpuLevel::unpacked.
void set_levels(const gl::Program& program, const Sprite& sprite, bool unpacked, float detail,
                bool pixelated);

}  // namespace zoetrope::patch
