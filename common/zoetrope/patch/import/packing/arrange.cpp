#include "zoetrope/patch/import/packing/arrange.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/io/image/packing.hpp"

namespace zoetrope::patch {
namespace {

Arrangement arrange_in(std::span<const io::ImageSize> sizes, io::ImageSize room) {
  const io::Packing packing = io::pack_rectangles(sizes, room);
  Arrangement arrangement{packing.pages};
  for (const auto [page, x, y] : packing.places) arrangement.places.push_back({page, x, y});
  return arrangement;
}

}  // namespace

std::uint64_t Arrangement::bytes() const {
  std::uint64_t total = 0;
  for (const io::ImageSize& page : pages) total += io::image_bytes(page.width, page.height);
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
  const int pages = io::divide_up(total, most * most);
  const int per_page = io::divide_up(total, pages);

  // The least waste among shapes from square to about twice as wide as high.
  const int square = static_cast<int>(std::ceil(std::sqrt(per_page)));
  CellPages best{square, io::divide_up(per_page, square), pages};
  for (int columns = square + 1; columns <= std::min(most, square * 3 / 2); ++columns) {
    const int rows = io::divide_up(per_page, columns);
    if (columns * rows < best.columns * best.rows) best = {columns, rows, pages};
  }
  return best;
}

}  // namespace zoetrope::patch
