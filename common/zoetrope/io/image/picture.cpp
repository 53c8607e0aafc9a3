#include "zoetrope/io/picture.hpp"

#include <algorithm>
#include <cstring>

namespace zoetrope::io {
namespace {

std::uint32_t word_of(const Rgba& pixel) {
  std::uint32_t word = 0;
  std::memcpy(&word, &pixel, sizeof word);
  return word;
}

/// Works on two channels at a time, each in 16 bits of a word.
Rgba mean(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  const auto alternate_channels = [&](unsigned shift) {
    constexpr std::uint32_t mask = 0x00FF00FF;
    constexpr std::uint32_t half = 0x00020002;
    const std::uint32_t sum =
        (a >> shift & mask) + (b >> shift & mask) + (c >> shift & mask) + (d >> shift & mask);
    return ((sum + half) >> 2U & mask) << shift;
  };
  const std::uint32_t word = alternate_channels(0) | alternate_channels(8);
  Rgba pixel;
  std::memcpy(static_cast<void*>(&pixel), &word, sizeof word);
  return pixel;
}

}  // namespace

Rect intersection(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const Rect both{x, y, std::min(a.right(), b.right()) - x, std::min(a.bottom(), b.bottom()) - y};
  return both.empty() ? Rect{} : both;
}

Rect hull(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

void paste(const Image& source, const Rect& part, Image& target, int x, int y) {
  const Rect kept = intersection({x, y, part.width, part.height}, bounds(target));
  for (int row = kept.y; row < kept.bottom(); ++row) {
    std::copy_n(&source.at(part.x + kept.x - x, part.y + row - y), kept.width, &target.at(kept.x, row));
  }
}

Image crop(const Image& image, const Rect& part) {
  Image piece(part.width, part.height);
  paste(image, part, piece, 0, 0);
  return piece;
}

void clear(Image& image, const Rect& part) {
  const Rect kept = intersection(part, bounds(image));
  for (int y = kept.y; y < kept.bottom(); ++y) std::fill_n(&image.at(kept.x, y), kept.width, Rgba{});
}

Rect changed_rect(const Image& a, const Image& b) { return changed_rect(a, b, bounds(a)); }

// From the edges inward, so that what lies between two changes is never compared.
Rect changed_rect(const Image& a, const Image& b, const Rect& within) {
  const auto differ = [&](int y, int first, int end) {
    return first < end && std::memcmp(&a.at(first, y), &b.at(first, y), (end - first) * sizeof(Rgba)) != 0;
  };
  int top = within.y;
  int bottom = within.bottom();
  while (top < bottom && !differ(top, within.x, within.right())) ++top;
  if (top >= bottom) return {};
  while (!differ(bottom - 1, within.x, within.right())) --bottom;

  int left = within.right();
  int right = within.x;
  for (int y = top; y < bottom; ++y) {
    if (differ(y, within.x, left)) {
      for (left = within.x; word_of(a.at(left, y)) == word_of(b.at(left, y));) ++left;
    }
    if (differ(y, right, within.right())) {
      for (right = within.right(); word_of(a.at(right - 1, y)) == word_of(b.at(right - 1, y));) --right;
    }
  }
  return {left, top, right - left, bottom - top};
}

Image halve(const Image& image) {
  Image half(divide_up(image.width, 2), divide_up(image.height, 2));
  halve_again(image, bounds(image), half);
  return half;
}

Rect halve_again(const Image& image, const Rect& changed, Image& half) {
  if (changed.empty()) return {};
  const Rect part{changed.x / 2, changed.y / 2, divide_up(changed.right(), 2) - changed.x / 2,
                  divide_up(changed.bottom(), 2) - changed.y / 2};
  for (int y = part.y; y < part.bottom(); ++y) {
    const Rgba* upper = &image.at(0, 2 * y);
    const Rgba* lower = &image.at(0, std::min(2 * y + 1, image.height - 1));
    Rgba* row = &half.at(0, y);
    for (int x = part.x; x < part.right(); ++x) {
      const int left = 2 * x;
      const int right = std::min(left + 1, image.width - 1);
      row[x] = mean(word_of(upper[left]), word_of(upper[right]), word_of(lower[left]), word_of(lower[right]));
    }
  }
  return part;
}

}  // namespace zoetrope::io
