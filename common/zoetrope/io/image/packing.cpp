#include "zoetrope/io/image/packing.hpp"

#include <algorithm>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>

namespace zoetrope::io {

Packing pack_rectangles(std::span<const ImageSize> sizes, ImageSize room) {
  Packing packing{.places = std::vector<Packing::Place>(sizes.size())};
  std::vector<stbrp_rect> waiting;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].width > 0)
      waiting.push_back({.id = static_cast<int>(i), .w = sizes[i].width, .h = sizes[i].height});
  }
  std::vector<stbrp_node> nodes(room.width);
  while (!waiting.empty()) {
    stbrp_context context;
    stbrp_init_target(&context, room.width, room.height, nodes.data(), room.width);
    stbrp_pack_rects(&context, waiting.data(), static_cast<int>(waiting.size()));
    ImageSize used;
    for (const stbrp_rect& rect : waiting) {
      if (rect.was_packed == 0) continue;
      packing.places[rect.id] = {static_cast<int>(packing.pages.size()), rect.x, rect.y};
      used = {std::max(used.width, rect.x + rect.w), std::max(used.height, rect.y + rect.h)};
    }
    packing.pages.push_back(used);
    std::erase_if(waiting, [](const stbrp_rect& rect) { return rect.was_packed != 0; });
  }
  return packing;
}

}  // namespace zoetrope::io
