// What KHR_meshopt_compression adds to the EXT_ extension: version 1 of the attribute codec, and the colour
// filter. No release of meshoptimizer that Debian has can decode them.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "zoetrope/anim/import/compression.hpp"

namespace zoetrope::anim::gltf {
namespace {

constexpr std::size_t group_size = 16;
constexpr std::size_t largest_block = 256;

/// One byte of every element in a block.
using Plane = std::array<std::uint8_t, largest_block>;

class PlaneReader {
 public:
  explicit PlaneReader(io::ByteView data) : rest_(data) {}

  bool ended_exactly() const { return sound_ && rest_.empty(); }

  /// Zeros past the end.
  io::ByteView take(std::size_t count) {
    static constexpr Plane zeros{};
    sound_ = sound_ && count <= rest_.size();
    if (!sound_) return std::span(zeros).first(count);
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  void read(unsigned control, std::size_t count, Plane& plane) {
    enum { all_zero = 2, as_they_are = 3 };
    plane = {};
    if (control == as_they_are) std::copy_n(take(count).begin(), count, plane.begin());
    if (control >= all_zero) return;
    const std::size_t groups = (count + group_size - 1) / group_size;
    const io::ByteView modes = take((groups + 3) / 4);
    constexpr std::array<unsigned, 5> widths = {0, 1, 2, 4, 8};
    for (std::size_t group = 0; group < groups; ++group)
      read_group(widths[control + pair_of(modes, group)], &plane[group * group_size]);
  }

  static unsigned pair_of(io::ByteView bits, std::size_t number) {
    return bits[number / 4] >> (2 * (number % 4)) & 3U;
  }

 private:
  /// A value of all ones stands for a whole byte, and those follow the group. Single bits count from the low
  /// end.
  void read_group(unsigned width, std::uint8_t* values) {
    const io::ByteView packed = take(group_size * width / 8);
    const unsigned ones = (1U << width) - 1;
    for (unsigned i = 0; width > 0 && i < group_size; ++i) {
      const unsigned shift = width == 1 ? i % 8 : 8 - width - i * width % 8;
      const unsigned value = packed[i * width / 8] >> shift & ones;
      values[i] = value == ones && width < 8 ? take(1)[0] : value;
    }
  }

  io::ByteView rest_;
  bool sound_ = true;
};

/// The next value of a 32-bit word: by differences in each byte or each half, or by a rotated exclusive or.
std::uint32_t next_word(std::uint32_t word, std::uint32_t delta, unsigned channel) {
  const unsigned rotation = channel >> 4U;
  if ((channel & 3U) == 2) return word ^ (delta >> rotation | delta << ((32 - rotation) % 32));
  const unsigned bits = (channel & 3U) == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = delta >> shift & mask;
    sum |= (((word >> shift) + ((zigzag >> 1U) ^ (0 - (zigzag & 1U)))) & mask) << shift;
  }
  return sum;
}

template <class Code>
void to_rgba(std::span<std::uint8_t> bytes) {
  constexpr float largest = std::numeric_limits<Code>::max();
  for (std::size_t at = 0; at < bytes.size(); at += 4 * sizeof(Code)) {
    std::array<Code, 4> codes{};
    std::memcpy(codes.data(), &bytes[at], sizeof codes);
    // The highest set bit of the fourth component tells how many bits each component has.
    int white = 1;
    while (white < codes[3]) white = 2 * white + 1;
    const auto as_signed = [](Code code) {
      return code > largest / 2 ? code - static_cast<int>(largest) - 1 : code;
    };
    const int luma = codes[0];
    const int orange = as_signed(codes[1]);
    const int green = as_signed(codes[2]);
    const std::array<int, 4> rgba = {luma + orange - green, luma + green, luma - orange - green,
                                     (2 * codes[3] & white) | (codes[3] & 1)};
    for (int i = 0; i < 4; ++i)
      codes[i] = static_cast<Code>(std::lround(
          std::clamp(static_cast<float>(rgba[i]) / static_cast<float>(white), 0.0F, 1.0F) * largest));
    std::memcpy(&bytes[at], codes.data(), sizeof codes);
  }
}

}  // namespace

bool decode_attributes_v1(io::ByteView compressed, std::size_t stride, std::span<std::uint8_t> bytes) {
  const std::size_t words = stride / 4;
  const std::size_t padded_tail = std::max<std::size_t>(stride + words, 24);
  if (compressed.size() < 1 + padded_tail) return false;
  const io::ByteView channels = compressed.last(words);
  if (std::any_of(channels.begin(), channels.end(), [](std::uint8_t channel) { return (channel & 3U) == 3; }))
    return false;
  std::vector<std::uint32_t> element(words);
  std::memcpy(element.data(), compressed.last(stride + words).data(), stride);

  PlaneReader reader(compressed.subspan(1, compressed.size() - 1 - padded_tail));
  const std::size_t block = std::min(8192 / stride / group_size * group_size, largest_block);
  for (std::size_t first = 0; first < bytes.size() / stride; first += block) {
    const std::size_t count = std::min(block, bytes.size() / stride - first);
    const io::ByteView controls = reader.take(words);
    for (std::size_t word = 0; word < words; ++word) {
      std::array<Plane, 4> planes;
      for (std::size_t i = 0; i < 4; ++i)
        reader.read(PlaneReader::pair_of(controls, 4 * word + i), count, planes[i]);
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t delta =
            planes[0][i] | planes[1][i] << 8U | planes[2][i] << 16U | std::uint32_t{planes[3][i]} << 24U;
        element[word] = next_word(element[word], delta, channels[word]);
        std::memcpy(&bytes[(first + i) * stride + 4 * word], &element[word], 4);
      }
    }
  }
  return reader.ended_exactly();
}

void undo_color_filter(std::size_t stride, std::span<std::uint8_t> bytes) {
  stride == 4 ? to_rgba<std::uint8_t>(bytes) : to_rgba<std::uint16_t>(bytes);
}

}  // namespace zoetrope::anim::gltf
