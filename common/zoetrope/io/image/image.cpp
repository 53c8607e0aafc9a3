#include "zoetrope/io/image.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::io {

namespace {

ByteView checked_png(ByteView file, std::string_view name) {
  if (!is_png(file)) throw Error(name, "is not a PNG image; a runtime reads no other kind");
  return file;
}

}  // namespace

ImageSize checked_size(std::uint64_t width, std::uint64_t height, std::string_view name) {
  limits::image_side.check(std::max(width, height), name);
  limits::image_pixels.check(width * height, name);
  if (width * height == 0) throw Error(name, "has no pixels");
  return {static_cast<int>(width), static_cast<int>(height)};
}

Error damaged(std::string_view name, const char* reason) {
  return {name, fmt::format("is damaged or cut short ({})", reason != nullptr ? reason : "bad data")};
}

inline namespace ZOETROPE_IO_LOADERS {

ImageSize image_size(ByteView file, std::string_view name) { return stb_size(checked_png(file, name), name); }

Image decode_image(ByteView file, std::string_view name) { return stb_decode(checked_png(file, name), name); }

Image16 decode_image16(ByteView file, std::string_view name) {
  return stb_decode16(checked_png(file, name), name);
}

}  // namespace ZOETROPE_IO_LOADERS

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
