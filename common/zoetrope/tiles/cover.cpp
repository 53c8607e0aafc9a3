#include "zoetrope/tiles/cover.hpp"

#include <algorithm>
#include <bit>

namespace zoetrope::tiles {
namespace {

constexpr int word_bits = 64;
constexpr std::uint64_t all_bits = ~std::uint64_t{0};

void set_bits(std::span<std::uint64_t> bits, int from, int to) {
  for (int word = from / word_bits; word * word_bits < to; ++word) {
    const int low = std::max(from - word * word_bits, 0);
    const int high = std::min(to - word * word_bits, word_bits);
    bits[word] |= (all_bits << low) & (all_bits >> (word_bits - high));
  }
}

/// The first bit from `from` on that has this value, or the number of bits.
int find_bit(std::span<const std::uint64_t> bits, int from, bool value) {
  const int count = static_cast<int>(bits.size()) * word_bits;
  while (from < count) {
    const std::uint64_t rest =
        (value ? bits[from / word_bits] : ~bits[from / word_bits]) >> (from % word_bits);
    if (rest != 0) return from + std::countr_zero(rest);
    from += word_bits - from % word_bits;
  }
  return count;
}

}  // namespace

void Cover::reset(glm::ivec2 size_px) {
  size_px_ = size_px;
  words_ = size_px.x / word_bits + 1;
  bits_.resize((size_px.y + 3) * words_);
  starts_band_.assign(size_px.y, 0);
  starts_band_[0] = 1;
  for (const Bits bits : {line(0), drawn(), opaque()}) std::fill(bits.begin(), bits.end(), 0);
}

void Cover::add_run(int left, int right, bool is_opaque) {
  set_bits(drawn(), left, right);
  if (is_opaque) set_bits(opaque(), left, right);
}

bool Cover::end_row(int top, int bottom, std::vector<ScreenBox>& shown) {
  bool fitted = true;
  if (top < bottom) {
    start_band_at(top);
    start_band_at(bottom);
    const Bits showing = drawn();
    const Bits hiding = opaque();
    const Bits hidden = covered();
    std::fill(hidden.begin(), hidden.end(), all_bits);
    for (int y = top; y < bottom; ++y) {
      if (starts_band_[y] == 0) continue;
      const Bits band = line(y);
      for (std::size_t word = 0; word < words_; ++word) {
        hidden[word] &= band[word];
        band[word] |= hiding[word];
      }
    }
    for (std::size_t word = 0; word < words_; ++word) showing[word] &= ~hidden[word];
    fitted = add_boxes(top, bottom, shown);
  }
  for (const Bits bits : {drawn(), opaque()}) std::fill(bits.begin(), bits.end(), 0);
  return fitted;
}

void Cover::start_band_at(int y) {
  if (y >= size_px_.y || starts_band_[y] != 0) return;
  int above = y;
  while (starts_band_[above] == 0) --above;
  std::copy_n(line(above).begin(), words_, line(y).begin());
  starts_band_[y] = 1;
}

bool Cover::add_boxes(int top, int bottom, std::vector<ScreenBox>& shown) {
  const std::size_t first = shown.size();
  for (int left = find_bit(drawn(), 0, true); left < size_px_.x;) {
    const int right = find_bit(drawn(), left, false);
    if (shown.size() == shown.capacity()) return false;
    shown.push_back({{left, top}, {right, bottom}});
    left = find_bit(drawn(), right, true);
  }

  const std::size_t count = shown.size() - first;
  const auto row = shown.end() - static_cast<std::ptrdiff_t>(count);
  const auto continues = [&](const ScreenBox& box, const ScreenBox& above) {
    return box.min.x == above.min.x && box.max.x == above.max.x && above.max.y == top;
  };
  if (count <= first && std::equal(row, shown.end(), row - static_cast<std::ptrdiff_t>(count), continues)) {
    shown.resize(first);
    for (std::size_t index = first - count; index < first; ++index) shown[index].max.y = bottom;
  }
  return true;
}

}  // namespace zoetrope::tiles
