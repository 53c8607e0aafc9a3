// Images of every kind that we read, and PNG out.
#include "zoetrope/io/image.hpp"

#include <algorithm>
#include <memory>

#include <libexif/exif-data.h>

#include "zoetrope/io/image/formats.hpp"
#include "zoetrope/io/import/aseprite.hpp"
#include "zoetrope/io/import/bmp.hpp"
#include "zoetrope/io/import/gif_stream.hpp"
#include "zoetrope/io/import/png_stream.hpp"
#include "zoetrope/io/import/texture.hpp"
#include "zoetrope/io/import/webp_stream.hpp"

namespace zoetrope::io {
namespace {

/// How a JPEG's stored pixels are shown: x and y change places first.
struct Orientation {
  bool transposed = false;
  bool mirrored_x = false;
  bool mirrored_y = false;
};

Orientation orientation_of(ByteView file) {
  if (!as_text(file).starts_with("\xFF\xD8")) return {};
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(exif_data_new_from_data(file.data(), file.size()),
                                                            exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
  const int code = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return {code >= 5 && code <= 8, code == 2 || code == 3 || code == 6 || code == 7,
          code == 3 || code == 4 || code == 7 || code == 8};
}

template <class Pixel>
Raster<Pixel> upright(Raster<Pixel> stored, Orientation turn) {
  if (!turn.transposed && !turn.mirrored_x && !turn.mirrored_y) return stored;
  Raster<Pixel> shown(turn.transposed ? stored.height : stored.width,
                      turn.transposed ? stored.width : stored.height);
  for (int y = 0; y < shown.height; ++y) {
    for (int x = 0; x < shown.width; ++x) {
      shown.at(turn.mirrored_x ? shown.width - 1 - x : x, turn.mirrored_y ? shown.height - 1 - y : y) =
          turn.transposed ? stored.at(y, x) : stored.at(x, y);
    }
  }
  return shown;
}

Image first_of_gif(ByteView file, std::string_view name) {
  GifStream gif(file, name);
  if (!gif.next_image()) throw Error(name, "holds no image");
  Image image(gif.screen().width, gif.screen().height);
  gif.draw(image);
  return image;
}

}  // namespace

Image decode_texture(ByteView file, std::string_view name) {
  if (is_gif(file)) return first_of_gif(file, name);
  if (is_webp(file)) return WebpStream(file, name).next().image;
  if (aseprite::is_sprite(file)) return aseprite::first_frame(file, name);
  if (std::optional<Image> image = decode_rare_bmp(file, name)) return std::move(*image);
  return stb_decode(file, name);
}

inline namespace ZOETROPE_IO_LOADERS {

ImageSize image_size(ByteView file, std::string_view name) {
  if (is_gif(file)) {
    const Rect screen = GifStream(file, name).screen();
    return {screen.width, screen.height};
  }
  if (is_webp(file)) return webp_size(file, name);
  if (aseprite::is_sprite(file)) return aseprite::sprite_size(file, name);
  if (const std::optional<ImageSize> size = rare_bmp_size(file, name)) return *size;
  const ImageSize size = stb_size(file, name);
  return orientation_of(file).transposed ? ImageSize{size.height, size.width} : size;
}

Image decode_image(ByteView file, std::string_view name) {
  return upright(decode_texture(file, name), orientation_of(file));
}

Image16 decode_image16(ByteView file, std::string_view name) {
  if (is_png(file)) return stb_decode16(file, name);
  const Image narrow = decode_image(file, name);
  Image16 image(narrow.width, narrow.height);
  const auto wide = [](std::uint8_t value) { return static_cast<std::uint16_t>(value * 257); };
  std::transform(narrow.pixels.begin(), narrow.pixels.end(), image.pixels.begin(), [&](Rgba pixel) {
    return Rgba16{wide(pixel.r), wide(pixel.g), wide(pixel.b), wide(pixel.a)};
  });
  return image;
}

}  // namespace ZOETROPE_IO_LOADERS

Bytes encode_png(const Image& image, Effort effort) {
  PngStream png({image.width, image.height}, effort == Effort::quick ? PngStream::quick : PngStream::small);
  for (int y = 0; y < image.height; ++y)
    png.add_row({&image.at(0, y), static_cast<std::size_t>(image.width)});
  return png.take();
}

}  // namespace zoetrope::io
