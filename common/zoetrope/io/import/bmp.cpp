#include "zoetrope/io/import/bmp.hpp"

#include <algorithm>
#include <cstring>

#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::io {

namespace {

struct BmpHeader {
  static constexpr std::size_t start = 10;  ///< In the file.
  enum Compression : std::uint32_t { runs_of_8_bits = 1, runs_of_4_bits, masks, masks_with_alpha = 6 };

  std::uint32_t pixels_at;
  std::uint32_t size;  ///< From this member on.
  std::int32_t width;
  std::int32_t height;  ///< Negative if the top row is first.
  std::uint16_t planes;
  std::uint16_t bits;
  std::uint32_t compression;

  bool has_runs() const { return compression == runs_of_8_bits || compression == runs_of_4_bits; }
};

std::optional<BmpHeader> rare_header(ByteView file) {
  constexpr std::uint32_t windows_3_size = 40;
  BmpHeader header{};
  if (file.size() < 14 + windows_3_size || !as_text(file).starts_with("BM")) return std::nullopt;
  std::memcpy(&header, &file[BmpHeader::start], sizeof header);
  const bool rare = header.size == 52 || header.size == 56 || header.has_runs() ||
                    header.compression == BmpHeader::masks_with_alpha;
  return rare && header.size >= windows_3_size ? std::optional(header) : std::nullopt;
}

/// The same picture with a header of version 4, which has its masks in the same place and more after them.
Bytes as_version_4(ByteView file, BmpHeader header, std::string_view name) {
  constexpr std::uint32_t version_4_size = 108;
  const std::size_t known = header.compression == BmpHeader::masks_with_alpha ? 56 : header.size;
  if (file.size() < 14 + known) throw damaged(name, "bad header");
  Bytes longer(file.begin(), file.end());
  longer.insert(longer.begin() + static_cast<std::ptrdiff_t>(14 + known), version_4_size - known, 0);
  header.pixels_at += version_4_size - known;
  header.size = std::max(header.size, version_4_size);
  if (header.compression == BmpHeader::masks_with_alpha) header.compression = BmpHeader::masks;
  std::memcpy(&longer[BmpHeader::start], &header, sizeof header);
  return longer;
}

/// Pixels that the runs skip are transparent, as in browsers.
Image decode_runs(ByteView file, const BmpHeader& header, ImageSize size, std::string_view name) {
  enum Escape { end_of_row, end_of_picture, skip };
  const auto byte_at = [&](std::uint64_t at) {
    if (at >= file.size()) throw damaged(name, "too few pixels");
    return file[at];
  };
  const bool halves = header.compression == BmpHeader::runs_of_4_bits;
  Image image(size.width, size.height);
  std::uint64_t at = header.pixels_at;
  std::int64_t x = 0;
  int y = 0;
  const auto put = [&](int indices, int number) {
    const std::uint64_t color = 14ULL + header.size +
                                4ULL * (!halves           ? indices
                                        : number % 2 == 0 ? indices / 16
                                                          : indices % 16);
    if (x < size.width)
      image.at(static_cast<int>(x), header.height < 0 ? y : size.height - 1 - y) = {
          byte_at(color + 2), byte_at(color + 1), byte_at(color), 255};
    ++x;
  };
  while (y < size.height) {
    const int count = byte_at(at++);
    const int value = byte_at(at++);
    if (count > 0) {
      for (int i = 0; i < count; ++i) put(value, i);
    } else if (value == end_of_picture) {
      break;
    } else if (value == end_of_row) {
      x = 0;
      ++y;
    } else if (value == skip) {
      x += byte_at(at++);
      y += byte_at(at++);
    } else {
      for (int i = 0; i < value; ++i) put(byte_at(at + (halves ? i / 2 : i)), i);
      at += 2ULL * divide_up(value, halves ? 4 : 2);
    }
  }
  return image;
}

ImageSize size_in(const BmpHeader& header, std::string_view name) {
  return checked_size(std::max(header.width, 0), std::abs(std::int64_t{header.height}), name);
}

}  // namespace

std::optional<ImageSize> rare_bmp_size(ByteView file, std::string_view name) {
  const std::optional<BmpHeader> header = rare_header(file);
  return header ? std::optional(size_in(*header, name)) : std::nullopt;
}

std::optional<Image> decode_rare_bmp(ByteView file, std::string_view name) {
  const std::optional<BmpHeader> header = rare_header(file);
  if (!header) return std::nullopt;
  if (header->has_runs()) return decode_runs(file, *header, size_in(*header, name), name);
  return stb_decode(as_version_4(file, *header, name), name);
}

}  // namespace zoetrope::io
