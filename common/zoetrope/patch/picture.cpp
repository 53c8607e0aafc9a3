#include "zoetrope/patch/picture.hpp"

#include <algorithm>
#include <cstring>

namespace zoetrope::patch {
namespace {

std::uint32_t word_of(const io::Rgba& pixel) {
  std::uint32_t word = 0;
  std::memcpy(&word, &pixel, sizeof word);
  return word;
}

/// Works on two channels at a time, each in 16 bits of a word.
io::Rgba mean(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  const auto alternate_channels = [&](unsigned shift) {
    constexpr std::uint32_t mask = 0x00FF00FF;
    constexpr std::uint32_t half = 0x00020002;
    const std::uint32_t sum =
        (a >> shift & mask) + (b >> shift & mask) + (c >> shift & mask) + (d >> shift & mask);
    return ((sum + half) >> 2U & mask) << shift;
  };
  const std::uint32_t word = alternate_channels(0) | alternate_channels(8);
  io::Rgba pixel;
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

void paste(const io::Image& source, const Rect& part, io::Image& target, int x, int y) {
  const Rect kept = intersection({x, y, part.width, part.height}, bounds(target));
  for (int row = kept.y; row < kept.bottom(); ++row) {
    std::copy_n(&source.at(part.x + kept.x - x, part.y + row - y), kept.width, &target.at(kept.x, row));
  }
}

io::Image crop(const io::Image& image, const Rect& part) {
  io::Image piece(part.width, part.height);
  paste(image, part, piece, 0, 0);
  return piece;
}

void clear(io::Image& image, const Rect& part) {
  const Rect kept = intersection(part, bounds(image));
  for (int y = kept.y; y < kept.bottom(); ++y) std::fill_n(&image.at(kept.x, y), kept.width, io::Rgba{});
}

Rect changed_rect(const io::Image& a, const io::Image& b) {
  int left = a.width;
  int right = 0;
  int top = a.height;
  int bottom = 0;
  for (int y = 0; y < a.height; ++y) {
    const io::Rgba* row_a = &a.at(0, y);
    const io::Rgba* row_b = &b.at(0, y);
    if (std::memcmp(row_a, row_b, a.width * sizeof(io::Rgba)) == 0) continue;
    top = std::min(top, y);
    bottom = y + 1;
    int first = 0;
    while (first < left && word_of(row_a[first]) == word_of(row_b[first])) ++first;
    left = first;
    int end = a.width;
    while (end > right && word_of(row_a[end - 1]) == word_of(row_b[end - 1])) --end;
    right = end;
  }
  return bottom == 0 ? Rect{} : Rect{left, top, right - left, bottom - top};
}

io::Image halve(const io::Image& image) {
  io::Image half(divide_up(image.width, 2), divide_up(image.height, 2));
  for (int y = 0; y < half.height; ++y) {
    const io::Rgba* upper = &image.at(0, 2 * y);
    const io::Rgba* lower = &image.at(0, std::min(2 * y + 1, image.height - 1));
    io::Rgba* row = &half.at(0, y);
    for (int x = 0; x < half.width; ++x) {
      const int left = 2 * x;
      const int right = std::min(left + 1, image.width - 1);
      row[x] = mean(word_of(upper[left]), word_of(upper[right]), word_of(lower[left]), word_of(lower[right]));
    }
  }
  return half;
}

}  // namespace zoetrope::patch
