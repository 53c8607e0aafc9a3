// Images in memory. PNG, JPEG, GIF, WebP, TGA, BMP and Aseprite files come in, and PNG goes out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "zoetrope/io/bytes.hpp"

namespace zoetrope::io {

template <class Channel>
struct BasicRgba {
  Channel r = 0, g = 0, b = 0, a = 0;
  bool operator==(const BasicRgba&) const = default;
};

/// Rows run top down, with no padding.
template <class Pixel>
struct Raster {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  Raster() = default;
  Raster(int columns, int rows, Pixel fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Raster&) const = default;
};

using Rgba = BasicRgba<std::uint8_t>;
using Rgba16 = BasicRgba<std::uint16_t>;
using Image = Raster<Rgba>;
using Image16 = Raster<Rgba16>;

struct ImageSize {
  int width = 0;
  int height = 0;
};

/// In pixels. In an image or a texture, y counts from the first row; in a framebuffer, up from the bottom
/// one.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool empty() const { return width <= 0 || height <= 0; }
  bool operator==(const Rect&) const = default;
};

constexpr int divide_up(int count, int group) { return (count + group - 1) / group; }

/// Of an RGBA8 image.
constexpr std::uint64_t image_bytes(int width, int height) { return std::uint64_t{4} * width * height; }

// `name` is for messages, and alpha comes back straight. All throw Error. With a runtime target they read
// only PNG. With any importers they tell the format from the contents, turn a JPEG as its EXIF data says, and
// give an animation's first frame.
inline namespace ZOETROPE_IO_LOADERS {
ImageSize image_size(ByteView file, std::string_view name);
Image decode_image(ByteView file, std::string_view name);
/// Keeps a 16-bit PNG's precision, and scales 8-bit images to the same range.
Image16 decode_image16(ByteView file, std::string_view name);
}  // namespace ZOETROPE_IO_LOADERS

/// `quick` takes a third of the time, for a somewhat larger file.
enum class Effort { normal, quick };
/// It is in no runtime target.
Bytes encode_png(const Image& image, Effort effort = Effort::normal);

void premultiply(Image& image);
void unpremultiply(Image& image);

}  // namespace zoetrope::io
