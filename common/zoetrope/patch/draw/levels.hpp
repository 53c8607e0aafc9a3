// Choosing a sprite's mip levels, and handing them to the shaders.
#pragma once

#include <array>

#include "zoetrope/gl/program.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/patch/batch.hpp"

namespace zoetrope::patch {

/// As Level, with textures for images.
struct GpuLevel {
  int width = 0;
  int height = 0;
  std::vector<gl::Texture> pages;  ///< In Layout::cells, one array texture.
  std::vector<gl::Texture> index_pages;
  std::vector<Piece> frames;
  Place base;
  CellShape cell;

  /// Layout::cells only. For each frame, boxes one above another that hold all that shows at this level and
  /// the one before, in full-size pixels. Any may be empty.
  std::vector<std::array<io::Rect, 4>> bands{};
};

/// From the viewport's pixels, counted from the top left, to clip space.
inline glm::mat3 clip_from_pixels(glm::vec2 viewport_px) {
  return {2 / viewport_px.x, 0, 0, 0, -2 / viewport_px.y, 0, -1, 1, 1};
}

/// The level for this many device pixels to a pixel of the picture. It comes in 256ths, as on a GPU.
float level_of_detail(const Sprite& sprite, float scale);

/// Sets the uniforms of level.glsl and the textures, for a level of detail and a frame.
void set_levels(const gl::Program& program, const Sprite& sprite, float detail, int frame, bool pixelated);

}  // namespace zoetrope::patch
