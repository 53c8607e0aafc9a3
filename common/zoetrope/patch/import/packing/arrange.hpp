// Where things go in atlas pages. Sizes only: no pixel is touched. Private to the library.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "zoetrope/patch/pack.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {

struct Arrangement {
  std::vector<io::ImageSize> pages;
  std::vector<Place> places;  ///< One for each thing arranged.

  std::uint64_t bytes() const;
  std::vector<io::Image> blank_pages() const;
};

/// `count` blocks of one size in rows, with no pixel unused. A block larger than `page_size` gets its own
/// page.
Arrangement arrange_blocks(io::ImageSize block, int count, int page_size);

/// Rectangles of any sizes, empty ones included. Pages grow past `page_size` only to hold one that is larger.
Arrangement arrange_rectangles(std::span<const io::ImageSize> sizes, int page_size);

/// Equal pages of cells, for an array texture.
struct CellPages {
  int columns = 1;
  int rows = 1;
  int count = 1;

  std::uint64_t bytes(CellShape shape) const {
    return count * io::image_bytes(columns * shape.stored_size(), rows * shape.stored_size());
  }
};

/// Nothing if the cells are more than an index can tell apart.
std::optional<CellPages> arrange_cells(std::uint64_t cells, CellShape shape, int page_size);

}  // namespace zoetrope::patch
