#include "zoetrope/io/image/png_stream.hpp"

#include <array>
#include <new>

#include <zlib.h>

namespace zoetrope::io {
namespace {

void append_big_endian(Bytes& out, std::uint32_t value) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) out.push_back(static_cast<std::uint8_t>(value >> shift));
}

}  // namespace

PngStream::PngStream(ImageSize size) : stream_(std::make_unique<z_stream>()), compressed_(1 << 18) {
  constexpr int level = 3;
  pieces_.push_back(to_bytes("\x89PNG\r\n\x1A\n"));
  Bytes header;
  append_big_endian(header, size.width);
  append_big_endian(header, size.height);
  header.insert(header.end(), {8, 6, 0, 0, 0});  // 8-bit RGBA, not interlaced.
  add_chunk("IHDR", header);

  if (deflateInit(stream_.get(), level) != Z_OK) throw std::bad_alloc();
  stream_->next_out = compressed_.data();
  stream_->avail_out = compressed_.size();
}

PngStream::~PngStream() { deflateEnd(stream_.get()); }

// Unfiltered: tiles repeat along a row, and Deflate finds that best in the pixels themselves.
void PngStream::add_row(std::span<const Rgba> row) {
  constexpr std::array<std::uint8_t, 1> no_filter{0};
  compress(no_filter, Z_NO_FLUSH);
  compress(bytes_of(row), Z_NO_FLUSH);
}

void PngStream::compress(ByteView data, int flush) {
  stream_->next_in = const_cast<std::uint8_t*>(data.data());
  stream_->avail_in = data.size();
  for (bool ended = false; flush == Z_FINISH ? !ended : stream_->avail_in > 0;) {
    ended = deflate(stream_.get(), flush) == Z_STREAM_END;
    if (stream_->avail_out > 0 && !ended) continue;
    add_chunk("IDAT", {compressed_.data(), stream_->next_out});
    stream_->next_out = compressed_.data();
    stream_->avail_out = compressed_.size();
  }
}

void PngStream::add_chunk(std::string_view type, ByteView data) {
  constexpr std::size_t field_bytes = 4;
  Bytes& chunk = pieces_.emplace_back();
  chunk.reserve(data.size() + 3 * field_bytes);
  append_big_endian(chunk, data.size());
  chunk.insert(chunk.end(), type.begin(), type.end());
  chunk.insert(chunk.end(), data.begin(), data.end());
  append_big_endian(chunk, crc32(0, &chunk[field_bytes], chunk.size() - field_bytes));
  bytes_ += chunk.size();
}

Bytes PngStream::take() {
  compress({}, Z_FINISH);
  add_chunk("IEND", {});
  Bytes file = std::move(pieces_.front());
  file.reserve(file.size() + bytes_);
  for (const Bytes& chunk : std::span(pieces_).subspan(1))
    file.insert(file.end(), chunk.begin(), chunk.end());
  pieces_.clear();
  return file;
}

}  // namespace zoetrope::io
