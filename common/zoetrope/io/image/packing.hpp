// Packs rectangles into the pages of an atlas. Sizes only: no pixel is touched.
#pragma once

#include <span>
#include <vector>

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

struct Packing {
  struct Place {
    int page = 0;
    int x = 0;
    int y = 0;
  };

  std::vector<ImageSize> pages;  ///< How much of each is used.
  std::vector<Place> places;     ///< One for each rectangle.
};

/// Fills page after page of the size `room`, in which each rectangle must fit. Empty ones take no room.
Packing pack_rectangles(std::span<const ImageSize> sizes, ImageSize room);

}  // namespace zoetrope::io
