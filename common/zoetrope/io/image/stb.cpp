// PNG, JPEG, TGA and BMP through stb_image.
#include <cstdlib>
#include <cstring>
#include <memory>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/image/stb_image.hpp"

namespace zoetrope::io {
namespace {

/// stb refuses a huge PNG in the same words as a file that is no image, so its header is read here first.
void check_png_header(ByteView file, std::string_view name) {
  if (file.size() < 24 || as_text(file).substr(12, 4) != "IHDR") return;
  const auto big_endian = [&](std::size_t at) {
    return std::uint64_t{file[at]} << 24U | file[at + 1] << 16U | file[at + 2] << 8U | file[at + 3];
  };
  checked_size(big_endian(16), big_endian(20), name);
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
Raster<Pixel> load_with(ByteView file, std::string_view name, Load load) {
  constexpr int channels = 4;
  ImageSize size = stb_size(file, name);
  const std::unique_ptr<void, void (*)(void*)> pixels(
      load(file.data(), static_cast<int>(file.size()), &size.width, &size.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) throw damaged(name, stbi_failure_reason());
  Raster<Pixel> image(size.width, size.height);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Pixel));
  return image;
}

}  // namespace

ImageSize stb_size(ByteView file, std::string_view name) {
  if (file.empty()) throw Error(name, "is empty");
  check_png_header(file, name);
  check_jpeg_tables(file, name);
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr) == 0)
    throw Error(name, "is not a PNG, JPEG, GIF, WebP, TGA, BMP or Aseprite image, or its header is damaged");
  // A top-down BMP reports a negative height.
  return checked_size(std::max(width, 0), std::abs(std::int64_t{height}), name);
}

Image stb_decode(ByteView file, std::string_view name) {
  return load_with<Rgba>(file, name, stbi_load_from_memory);
}

Image16 stb_decode16(ByteView file, std::string_view name) {
  return load_with<Rgba16>(file, name, stbi_load_16_from_memory);
}

}  // namespace zoetrope::io
