#include "zoetrope/io/coverage_mask.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/common.hpp>

namespace zoetrope::io {
namespace {

/// The bits of a word for the cells from `first` to `last` of a row, of which it has at least one.
std::uint64_t bits_of(int word, int first, int last) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  return (all << std::max(first - 64 * word, 0)) & (all >> std::max(64 * word + 63 - last, 0));
}

}  // namespace

void CoverageMask::reset(glm::vec2 size_px) {
  // In this order, max() turns what is not a number into 1.
  size_ = glm::floor(glm::min(glm::max(glm::vec2(1), size_px), glm::vec2(most_width, most_height)));
  height_ = static_cast<std::size_t>(size_.y);
  std::fill_n(words_.begin(), index_of((static_cast<int>(size_.x) + 63) / 64, 0), Word{0});
}

// A convex shape holds the cells of a row whose corners it holds on the lines below and above.
template <class ChordAt>
void CoverageMask::cover_convex(float bottom, float top, ChordAt chord_at) {
  const float low = std::max(std::ceil(bottom), 0.0F);
  const float high = std::min(top, size_.y);
  if (!(low + 1 <= high)) return;
  const auto cells_at = [&](int line) {
    const glm::vec2 chord = chord_at(static_cast<float>(line));
    // In this order, what is not a number gives no cells.
    return glm::ivec2(std::max(0.0F, std::min(size_.x, chord.x + 1)),
                      std::min(size_.x, std::max(0.0F, chord.y)));
  };
  glm::ivec2 below = cells_at(static_cast<int>(low));
  for (int row = static_cast<int>(low), end = static_cast<int>(high); row < end; ++row) {
    const glm::ivec2 above = cells_at(row + 1);
    const int first = std::max(below.x, above.x);
    const int last = std::min(below.y, above.y) - 1;
    below = above;
    if (first > last) continue;
    for (int word = first >> 6; word <= last >> 6; ++word)
      words_[index_of(word, row)] |= bits_of(word, first, last);
  }
}

void CoverageMask::cover(const Ellipse& ellipse) {
  const float half_height = std::sqrt(ellipse.yy);
  const float slant = ellipse.xy / ellipse.yy;
  const float widest = ellipse.xx - slant * ellipse.xy;
  const float narrowing = widest / ellipse.yy;
  cover_convex(ellipse.centre.y - half_height, ellipse.centre.y + half_height, [&](float line) {
    const float y = line - ellipse.centre.y;
    const float middle = ellipse.centre.x + slant * y;
    const float half = std::sqrt(std::max(widest - narrowing * y * y, 0.0F));
    return glm::vec2(middle - half, middle + half);
  });
}

// It is where two strips cross, each between a pair of opposite sides. A level strip bounds only the rows.
void CoverageMask::cover(const Parallelogram& shape) {
  const auto [corner, a, b] = shape;
  const glm::vec2 centre = corner + (a + b) / 2.0F;
  const float area = std::abs(a.x * b.y - a.y * b.x);
  const auto strip_along = [&](glm::vec2 side) {
    return std::abs(side.y) < 1e-3F ? glm::vec2(0, 1e30F)
                                    : glm::vec2(side.x / side.y, area / std::abs(2 * side.y));
  };
  const glm::vec2 first = strip_along(a);
  const glm::vec2 second = strip_along(b);
  const float half_height = (std::abs(a.y) + std::abs(b.y)) / 2;
  cover_convex(centre.y - half_height, centre.y + half_height, [&](float line) {
    const float y = line - centre.y;
    return centre.x + glm::vec2(std::max(first.x * y - first.y, second.x * y - second.y),
                                std::min(first.x * y + first.y, second.x * y + second.y));
  });
}

glm::ivec2 CoverageMask::open_columns(glm::vec2 low, glm::vec2 high) const {
  if (!(high.x >= 0 && high.y >= 0 && low.x < size_.x && low.y < size_.y)) return {};
  const glm::ivec2 first = glm::max(low, 0.0F);
  const glm::ivec2 last = glm::min(high, size_ - 1.0F);
  glm::ivec2 columns(0);
  for (int word = first.x >> 6; word <= last.x >> 6; ++word) {
    Word covered = ~Word{0};
    for (int row = first.y; row <= last.y; ++row) covered &= words_[index_of(word, row)];
    const Word open = ~covered & bits_of(word, first.x, last.x);
    if (open != 0)
      columns = {columns.y > 0 ? columns.x : 64 * word + std::countr_zero(open),
                 64 * word + 64 - std::countl_zero(open)};
  }
  return columns;
}

bool CoverageMask::covers(glm::vec2 low, glm::vec2 high) const {
  if (!(low.x <= high.x && low.y <= high.y)) return false;
  if (high.x < 0 || high.y < 0 || low.x >= size_.x || low.y >= size_.y) return true;
  const glm::ivec2 first = glm::max(low, 0.0F);
  const glm::ivec2 last = glm::min(high, size_ - 1.0F);
  for (int word = first.x >> 6; word <= last.x >> 6; ++word) {
    const Word wanted = bits_of(word, first.x, last.x);
    const Word* column = &words_[index_of(word, 0)];
    for (int row = last.y; row >= first.y; --row) {
      if ((column[row] & wanted) != wanted) return false;
    }
  }
  return true;
}

}  // namespace zoetrope::io
