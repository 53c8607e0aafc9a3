#include "atlas_layout.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::patch::demo {

AtlasLayout::AtlasLayout(const GpuLevel& level) {
  const double square_side =
      std::sqrt(static_cast<double>(level.pages.bytes() + level.index_pages.bytes()) / sizeof(io::Rgba));
  const int gap = 1 + static_cast<int>(square_side / 50);
  const int row_width = static_cast<int>(square_side * 1.8);
  int x = 0;
  int y = 0;
  const auto place = [&](const gl::Texture& page) {
    if (x > 0 && x + page.width() > row_width) {
      x = 0;
      y = height + gap;
    }
    const io::Rect area{x, y, page.width(), page.height()};
    x = area.right() + gap;
    width = std::max(width, area.right());
    height = std::max(height, area.bottom());
    return area;
  };
  for (int layer = 0; layer < level.pages.layers(); ++layer) pages.push_back(place(level.pages));
  for (int layer = 0; layer < level.index_pages.layers(); ++layer)
    index_pages.push_back(place(level.index_pages));
}

}  // namespace zoetrope::patch::demo
