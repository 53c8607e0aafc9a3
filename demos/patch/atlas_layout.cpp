#include "atlas_layout.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::patch::demo {

AtlasLayout::AtlasLayout(const Level& level) {
  const double square_side = std::sqrt(static_cast<double>(level.bytes()) / sizeof(io::Rgba));
  const int gap = 1 + static_cast<int>(square_side / 50);
  const int row_width = static_cast<int>(square_side * 1.8);
  int x = 0;
  int y = 0;
  const auto place = [&](const io::Image& page) {
    if (x > 0 && x + page.width > row_width) {
      x = 0;
      y = height + gap;
    }
    const io::Rect area{x, y, page.width, page.height};
    x = area.right() + gap;
    width = std::max(width, area.right());
    height = std::max(height, area.bottom());
    return area;
  };
  for (const io::Image& page : level.pages) pages.push_back(place(page));
  for (const io::Image& page : level.index_pages) index_pages.push_back(place(page));
}

}  // namespace zoetrope::patch::demo
