// A PNG made a row at a time, for a picture too large to hold whole.
#pragma once

#include <memory>

#include "zoetrope/io/image.hpp"

struct z_stream_s;

namespace zoetrope::io {

class PngStream {
 public:
  explicit PngStream(ImageSize size);
  ~PngStream();
  PngStream(const PngStream&) = delete;
  PngStream& operator=(const PngStream&) = delete;

  /// Top down, with straight alpha.
  void add_row(std::span<const Rgba> row);

  /// Of the file so far.
  std::uint64_t bytes() const { return bytes_; }

  /// Once, after the last row.
  Bytes take();

 private:
  void compress(ByteView data, int flush);
  void add_chunk(std::string_view type, ByteView data);

  std::unique_ptr<z_stream_s> stream_;
  Bytes compressed_;           ///< What zlib writes into.
  std::vector<Bytes> pieces_;  ///< Joined at the end, since one growing vector takes thrice its size.
  std::uint64_t bytes_ = 0;
};

}  // namespace zoetrope::io
