// Where the atlas view puts a pack's full-size pages.
#pragma once

#include <vector>

#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch::demo {

struct AtlasLayout {
  std::vector<io::Rect> pages;
  std::vector<io::Rect> index_pages;
  int width = 0;
  int height = 0;

  explicit AtlasLayout(const Level& level);
};

}  // namespace zoetrope::patch::demo
