#include "zoetrope/patch/packing/arrange.hpp"

#include <algorithm>
#include <cmath>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace zoetrope::patch {
namespace {

/// Places as many of `rects` as fit, and returns the size that they take.
io::ImageSize fill_page(std::vector<stbrp_rect>& rects, io::ImageSize room) {
  stbrp_context context;
  std::vector<stbrp_node> nodes(room.width);
  stbrp_init_target(&context, room.width, room.height, nodes.data(), room.width);
  stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size()));
  io::ImageSize used;
  for (const stbrp_rect& rect : rects) {
    if (rect.was_packed == 0) continue;
    used = {std::max(used.width, rect.x + rect.w), std::max(used.height, rect.y + rect.h)};
  }
  return used;
}

Arrangement arrange_in(std::span<const io::ImageSize> sizes, io::ImageSize room) {
  Arrangement arrangement{.places = std::vector<Place>(sizes.size())};
  std::vector<stbrp_rect> waiting;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].width > 0)
      waiting.push_back({.id = static_cast<int>(i), .w = sizes[i].width, .h = sizes[i].height});
  }
  while (!waiting.empty()) {
    const int page = static_cast<int>(arrangement.pages.size());
    arrangement.pages.push_back(fill_page(waiting, room));
    for (const stbrp_rect& rect : waiting) {
      if (rect.was_packed != 0) arrangement.places[rect.id] = {page, rect.x, rect.y};
    }
    std::erase_if(waiting, [](const stbrp_rect& rect) { return rect.was_packed != 0; });
  }
  return arrangement;
}

}  // namespace

std::uint64_t Arrangement::bytes() const {
  std::uint64_t total = 0;
  for (const io::ImageSize& page : pages) total += image_bytes(page.width, page.height);
  return total;
}

std::vector<io::Image> Arrangement::blank_pages() const {
  std::vector<io::Image> images;
  images.reserve(pages.size());
  for (const io::ImageSize& page : pages) images.emplace_back(page.width, page.height);
  return images;
}

Arrangement arrange_blocks(io::ImageSize block, int count, int page_size) {
  const int most_columns = std::max(1, page_size / block.width);
  const int most_rows = std::max(1, page_size / block.height);
  Arrangement arrangement;
  while (count > 0) {
    // The fullest rectangle of blocks that fits, and of those the nearest to a square.
    int columns = 0;
    int rows = 0;
    const auto longer_side = [&](int across, int down) {
      return std::max(across * block.width, down * block.height);
    };
    for (int across = 1; across <= std::min(count, most_columns); ++across) {
      const int down = std::min(most_rows, count / across);
      const int gain = across * down - columns * rows;
      if (gain > 0 || (gain == 0 && longer_side(across, down) < longer_side(columns, rows))) {
        columns = across;
        rows = down;
      }
    }
    const int page = static_cast<int>(arrangement.pages.size());
    arrangement.pages.push_back({columns * block.width, rows * block.height});
    for (int i = 0; i < columns * rows; ++i) {
      arrangement.places.push_back({page, i % columns * block.width, i / columns * block.height});
    }
    count -= columns * rows;
  }
  return arrangement;
}

Arrangement arrange_rectangles(std::span<const io::ImageSize> sizes, int page_size) {
  int narrowest = 1;
  int height = page_size;
  for (const io::ImageSize& size : sizes) {
    narrowest = std::max(narrowest, size.width);
    height = std::max(height, size.height);
  }
  // One page beats several; after that, the least area wins.
  const auto cost = [](const Arrangement& tried) { return std::pair(tried.pages.size(), tried.bytes()); };
  const int widest = std::max(narrowest, page_size);
  const int attempts = sizes.size() <= 500 ? 64 : 4;
  Arrangement best = arrange_in(sizes, {widest, height});
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const double width =
        narrowest * std::pow(static_cast<double>(widest) / narrowest, 1.0 * attempt / attempts);
    Arrangement tried = arrange_in(sizes, {static_cast<int>(width), height});
    if (cost(tried) < cost(best)) best = std::move(tried);
  }
  return best;
}

std::optional<CellPages> arrange_cells(std::uint64_t cells, CellShape shape, int page_size) {
  const int most = std::min(index_range, page_size / shape.stored_size());
  if (most == 0 || cells > std::uint64_t{index_range} * most * most) return std::nullopt;
  const int total = std::max(1, static_cast<int>(cells));  // A texture cannot be empty.
  const int pages = divide_up(total, most * most);
  const int per_page = divide_up(total, pages);

  // The least waste among shapes from square to about twice as wide as high.
  const int square = static_cast<int>(std::ceil(std::sqrt(per_page)));
  CellPages best{square, divide_up(per_page, square), pages};
  for (int columns = square + 1; columns <= std::min(most, square * 3 / 2); ++columns) {
    const int rows = divide_up(per_page, columns);
    if (columns * rows < best.columns * best.rows) best = {columns, rows, pages};
  }
  return best;
}

}  // namespace zoetrope::patch
