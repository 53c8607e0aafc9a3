#include "zoetrope/io/import/png_stream.hpp"

#include <cstdlib>
#include <new>

#include <spng.h>
#include <zlib.h>

namespace zoetrope::io {
namespace {

/// With our arguments, only memory can run out.
void check_spng(int status) {
  if (status != SPNG_OK && status != SPNG_EOI) throw std::bad_alloc();
}

}  // namespace

PngStream::PngStream(ImageSize size, Packing packing, std::string software)
    : software_(std::move(software)), encoder_(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free) {
  const auto keep = [](spng_ctx*, void* user, void* data, std::size_t length) -> int {
    PngStream& stream = *static_cast<PngStream*>(user);
    const auto* first = static_cast<const std::uint8_t*>(data);
    stream.pieces_.emplace_back(first, first + length);
    stream.bytes_ += length;
    return SPNG_OK;
  };
  spng_ctx* encoder = encoder_.get();
  spng_ihdr header{static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 8,
                   SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  check_spng(spng_set_png_stream(encoder, keep, this));
  check_spng(spng_set_ihdr(encoder, &header));
  spng_text text{
      .keyword = "Software", .type = SPNG_TEXT, .length = software_.size(), .text = software_.data()};
  if (!software_.empty()) check_spng(spng_set_text(encoder, &text, 1));
  spng_set_option(encoder, SPNG_FILTER_CHOICE,
                  packing == tiled ? SPNG_DISABLE_FILTERING : SPNG_FILTER_CHOICE_UP);
  spng_set_option(encoder, SPNG_IMG_COMPRESSION_STRATEGY, packing == quick ? Z_RLE : Z_DEFAULT_STRATEGY);
  spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, packing == small ? 4 : 3);
  check_spng(
      spng_encode_image(encoder, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

void PngStream::add_row(std::span<const Rgba> row) {
  check_spng(spng_encode_row(encoder_.get(), row.data(), row.size_bytes()));
}

Bytes PngStream::take() {
  Bytes file;
  file.reserve(bytes_);
  for (const Bytes& piece : pieces_) file.insert(file.end(), piece.begin(), piece.end());
  pieces_.clear();
  return file;
}

Bytes encode_grey_png(const Raster<std::uint16_t>& image) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{static_cast<std::uint32_t>(image.width), static_cast<std::uint32_t>(image.height), 16,
                   SPNG_COLOR_TYPE_GRAYSCALE};
  check_spng(spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check_spng(spng_set_ihdr(encoder.get(), &header));
  const ByteView pixels = bytes_of(image.pixels);
  check_spng(
      spng_encode_image(encoder.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  std::size_t length = 0;
  int status = SPNG_OK;
  const std::unique_ptr<void, void (*)(void*)> file(spng_get_png_buffer(encoder.get(), &length, &status),
                                                    std::free);
  check_spng(status);
  return to_bytes({static_cast<const char*>(file.get()), length});
}

}  // namespace zoetrope::io
