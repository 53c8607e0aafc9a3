#include "zoetrope/io/image.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include <fmt/format.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/image/stb.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io {
namespace {

constexpr int channels = 4;

void check_size(std::uint64_t width, std::uint64_t height, std::string_view name) {
  limits::image_side.check(std::max(width, height), name);
  limits::image_pixels.check(width * height, name);
}

/// stb refuses a huge PNG in the same words as a file that is no image, so its header is read here first.
void check_png_header(ByteView file, std::string_view name) {
  if (file.size() < 24 || as_text(file).substr(12, 4) != "IHDR") return;
  const auto big_endian = [&](std::size_t at) {
    return std::uint64_t{file[at]} << 24U | file[at + 1] << 16U | file[at + 2] << 8U | file[at + 3];
  };
  check_size(big_endian(16), big_endian(20), name);
}

/// Before 2.28, stb writes out of bounds for a Huffman table of more than 256 codes.
void check_jpeg_tables(ByteView file, std::string_view name) {
  constexpr int tables_marker = 0xC4;
  constexpr std::size_t code_lengths = 16;
  const auto byte = [&](std::size_t at) -> std::size_t { return at < file.size() ? file[at] : 0; };
  if (byte(0) != 0xFF) return;
  for (std::size_t at = 0; at < file.size(); ++at) {
    const std::size_t marker = byte(at + 1);
    const bool has_length = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
    if (file[at] != 0xFF) continue;
    if (marker == 0xD9) return;  // The end of the image; phones put a video after it.
    if (!has_length) continue;
    const std::size_t end = at + 2 + (byte(at + 2) << 8U | byte(at + 3));
    for (std::size_t table = at + 4; marker == tables_marker && table < end;) {
      std::size_t codes = 0;
      for (std::size_t i = 1; i <= code_lengths; ++i) codes += byte(table + i);
      if (codes > 256) throw Error(name, "is damaged (a Huffman table has too many codes)");
      table += 1 + code_lengths + codes;
    }
    at = end - 1;
  }
}

template <class Pixel, class Load>
Raster<Pixel> decode(ByteView file, std::string_view name, Load load) {
  ImageSize size = image_size(file, name);
  const std::unique_ptr<void, void (*)(void*)> pixels(
      load(file.data(), static_cast<int>(file.size()), &size.width, &size.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    throw Error(name, fmt::format("is damaged or cut short ({})", reason != nullptr ? reason : "bad data"));
  }
  Raster<Pixel> image(size.width, size.height);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace

ImageSize image_size(ByteView file, std::string_view name) {
  if (file.empty()) throw Error(name, "is empty");
  check_png_header(file, name);
  check_jpeg_tables(file, name);
  ImageSize size;
  if (stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &size.width, &size.height, nullptr) ==
      0) {
    throw Error(name, "is not a PNG, JPEG, TGA or BMP image, or its header is damaged");
  }
  size.height = std::abs(size.height);  // A top-down BMP reports a negative height.
  if (size.width <= 0 || size.height <= 0) throw Error(name, "has no pixels");
  check_size(size.width, size.height, name);
  return size;
}

Image decode_image(ByteView file, std::string_view name) {
  return decode<Rgba>(file, name, stbi_load_from_memory);
}

Image16 decode_image16(ByteView file, std::string_view name) {
  return decode<Rgba16>(file, name, stbi_load_16_from_memory);
}

Bytes encode_png(const Image& image, Effort effort) {
  constexpr int filter_from_above = 2;
  constexpr int best_filter = -1;
  stbi_write_force_png_filter = effort == Effort::quick ? filter_from_above : best_filter;
  stbi_write_png_compression_level = effort == Effort::quick ? 1 : 4;
  Bytes png;
  const auto append = [](void* out, void* data, int size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(out)->insert(static_cast<Bytes*>(out)->end(), first, first + size);
  };
  if (stbi_write_png_to_func(append, &png, image.width, image.height, channels, image.pixels.data(), 0) ==
      0) {
    throw std::bad_alloc();
  }
  return png;
}

void premultiply(Image& image) {
  for (Rgba& pixel : image.pixels) {
    if (pixel.a == 255) continue;
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) *channel = (*channel * pixel.a + 127) / 255;
  }
}

void unpremultiply(Image& image) {
  for (Rgba& pixel : image.pixels) {
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = pixel.a == 0 ? 0 : std::min(255, (*channel * 255 + pixel.a / 2) / pixel.a);
    }
  }
}

}  // namespace zoetrope::io
