// A pack on the GPU.
#pragma once

#include <array>
#include <vector>

#include "zoetrope/gl/texture.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

/// It keeps no pixels on the CPU, and the pack need not outlive it.
class Sprite {
 public:
  /// As patch::Level, with textures for images.
  struct Level {
    int width = 0;
    int height = 0;
    std::vector<gl::Texture> pages;  ///< In Layout::cells, one array texture.
    std::vector<gl::Texture> index_pages;
    std::vector<Piece> frames;
    Place base;
    CellShape cell;

    /// Layout::cells only. For each frame, boxes one above another that hold all that shows at this level and
    /// the one before, in full-size pixels. Any may be empty.
    std::vector<std::array<Rect, 4>> bands{};
  };

  /// Throws io::Error if a page is beyond the device's limits.
  Sprite(gl::Device& device, const Pack& pack);

  Layout layout() const { return layout_; }
  const std::vector<Level>& levels() const { return levels_; }
  int width() const { return levels_.front().width; }
  int height() const { return levels_.front().height; }

 private:
  Layout layout_;
  std::vector<Level> levels_;
};

}  // namespace zoetrope::patch
