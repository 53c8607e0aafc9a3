// A PNG made a row at a time, through libspng.
#pragma once

#include <memory>
#include <string>

#include "zoetrope/io/image.hpp"

struct spng_ctx;

namespace zoetrope::io {

class PngStream {
 public:
  enum Packing {
    small,
    quick,
    /// Unfiltered: tiles repeat along a row, and Deflate finds that best in the pixels themselves.
    tiled,
  };

  /// `software` is named in the file, unless it is empty.
  explicit PngStream(ImageSize size, Packing packing = tiled, std::string software = "");
  PngStream(const PngStream&) = delete;
  PngStream& operator=(const PngStream&) = delete;

  /// Top down, with straight alpha.
  void add_row(std::span<const Rgba> row);

  /// Of the file so far.
  std::uint64_t bytes() const { return bytes_; }

  /// Once, after the last row.
  Bytes take();

 private:
  std::string software_;  ///< The encoder points into it.
  std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder_;
  std::vector<Bytes> pieces_;  ///< Joined at the end, since one growing vector takes thrice its size.
  std::uint64_t bytes_ = 0;
};

/// A 16-bit grey PNG.
Bytes encode_grey_png(const Raster<std::uint16_t>& image);

}  // namespace zoetrope::io
