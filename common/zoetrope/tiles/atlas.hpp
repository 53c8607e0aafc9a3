// Packs pictures into pages of one size. Shaders fetch single texels, so no gutter lies between them. Each
// picture is padded to whole texels of the smallest mip level, so that no level mixes it with a neighbour.
#pragma once

#include <vector>

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

inline constexpr int atlas_mip_levels = 4;

struct AtlasOptions {
  int most_side = 2048;  ///< What the GPU allows.
  int most_pages = 256;
  bool opaque_apart = false;  ///< Gives opaque pictures pages of their own.
};

struct AtlasCell {
  glm::ivec2 corner{0, 0};
  int page = 0;
};

struct Atlas {
  std::vector<io::Image> pages;  ///< At least one. Premultiplied alpha.
  std::vector<AtlasCell> cells;  ///< For each picture. Those that show the same pixels share a cell.
};

/// Throws io::Error, naming the sheet, if the art does not fit.
Atlas build_atlas(const Art& art, const AtlasOptions& options);

}  // namespace zoetrope::tiles
