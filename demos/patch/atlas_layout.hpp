// Where the atlas view puts a pack's full-size pages.
#pragma once

#include <vector>

#include "zoetrope/patch/draw/levels.hpp"

namespace zoetrope::patch::demo {

struct AtlasLayout {
  std::vector<io::Rect> pages;
  std::vector<io::Rect> index_pages;
  int width = 0;
  int height = 0;

  AtlasLayout() = default;
  explicit AtlasLayout(const GpuLevel& level);
};

}  // namespace zoetrope::patch::demo
