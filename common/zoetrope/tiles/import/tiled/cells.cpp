#include "zoetrope/tiles/import/tiled/cells.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include "zoetrope/io/text/base64.hpp"

namespace zoetrope::tiles::tiled {
namespace {

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

class XmlCells final : public CellReader {
 public:
  explicit XmlCells(const Element& holder) : next_(holder.child("tile")) {}

  std::size_t read(std::span<std::uint32_t> gids) override {
    std::size_t count = 0;
    for (; count < gids.size() && next_; next_ = next_.next_alike()) gids[count++] = next_.gid();
    return count;
  }

 private:
  Element next_;
};

class CsvCells final : public CellReader {
 public:
  explicit CsvCells(const Element& holder) : holder_(holder), next_(holder.contents().data()) {}

  std::size_t read(std::span<std::uint32_t> gids) override {
    std::size_t count = 0;
    const char* at = next_;  // The text ends with a zero.
    while (count < gids.size()) {
      while (is_space(*at)) ++at;
      if (*at == '\0') break;
      const char* first = at;
      std::uint64_t gid = 0;
      for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; ++at) gid = gid * 10 + (*at - '0');
      if (at == first || gid > UINT32_MAX || (*at != ',' && *at != '\0' && !is_space(*at))) refuse(first);
      gids[count++] = static_cast<std::uint32_t>(gid);
      while (is_space(*at)) ++at;
      if (*at == ',') ++at;
    }
    next_ = at;
    return count;
  }

 private:
  [[noreturn]] void refuse(std::string_view rest) const {
    holder_.fail(
        fmt::format("\"{}\" is not a tile id", rest.substr(0, 20).substr(0, rest.find_first_of(",\n"))));
  }

  Element holder_;
  const char* next_;
};

/// Base64 of four bytes a cell, lowest first, as they are or through a decompressor.
class BinaryCells : public CellReader {
 public:
  explicit BinaryCells(const Element& holder) : holder_(holder), bytes_(decode_base64(holder)) {}
  BinaryCells(const BinaryCells&) = delete;
  BinaryCells& operator=(const BinaryCells&) = delete;

  std::size_t read(std::span<std::uint32_t> gids) final {
    static_assert(std::endian::native == std::endian::little);
    return unpack({reinterpret_cast<std::uint8_t*>(gids.data()), gids.size_bytes()}) / sizeof(std::uint32_t);
  }

 protected:
  virtual std::size_t unpack(std::span<std::uint8_t> out) {
    const std::size_t count = std::min(out.size(), bytes_.size() - used_);
    std::copy_n(bytes_.data() + used_, count, out.data());
    used_ += count;
    return count;
  }

  Element holder_;
  io::Bytes bytes_;
  std::size_t used_ = 0;
};

class DeflatedCells final : public BinaryCells {
 public:
  explicit DeflatedCells(const Element& holder) : BinaryCells(holder) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    stream_.next_in = bytes_.data();
    stream_.avail_in = static_cast<uInt>(bytes_.size());
    if (inflateInit2(&stream_, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  }
  ~DeflatedCells() override { inflateEnd(&stream_); }

 private:
  std::size_t unpack(std::span<std::uint8_t> out) override {
    stream_.next_out = out.data();
    stream_.avail_out = static_cast<uInt>(out.size());
    while (stream_.avail_out > 0 && !ended_) {
      const int result = inflate(&stream_, Z_NO_FLUSH);
      ended_ = result == Z_STREAM_END;
      if (result != Z_OK && !ended_) holder_.fail("its compressed data is damaged or cut short");
    }
    return out.size() - stream_.avail_out;
  }

  z_stream stream_{};
  bool ended_ = false;
};

class ZstdCells final : public BinaryCells {
 public:
  explicit ZstdCells(const Element& holder) : BinaryCells(holder), stream_(ZSTD_createDStream()) {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~ZstdCells() override { ZSTD_freeDStream(stream_); }

 private:
  std::size_t unpack(std::span<std::uint8_t> out) override {
    ZSTD_inBuffer input{bytes_.data(), bytes_.size(), used_};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    while (output.pos < output.size && !ended_) {
      const std::size_t wanted = ZSTD_decompressStream(stream_, &output, &input);
      const bool drained = input.pos == input.size;
      ended_ = wanted == 0 && drained;
      if (ZSTD_isError(wanted) != 0 || (!ended_ && drained && output.pos < output.size)) {
        holder_.fail("its compressed data is damaged or cut short");
      }
    }
    used_ = input.pos;
    return output.pos;
  }

  ZSTD_DStream* stream_;
  bool ended_ = false;
};

}  // namespace

io::Bytes decode_base64(const Element& holder) {
  std::optional<io::Bytes> bytes = io::decode_base64(holder.contents());
  if (!bytes) holder.fail("its data is not base64");
  return std::move(*bytes);
}

std::unique_ptr<CellReader> open_cells(const Element& data, const Element& holder) {
  const int encoding = data.choice("encoding", {"xml", "csv", "base64"});
  if (encoding == 0) return std::make_unique<XmlCells>(holder);
  if (encoding == 1) return std::make_unique<CsvCells>(holder);
  const int compression = data.choice("compression", {"none", "zstd", "gzip", "zlib"});
  if (compression == 0) return std::make_unique<BinaryCells>(holder);
  if (compression == 1) return std::make_unique<ZstdCells>(holder);
  return std::make_unique<DeflatedCells>(holder);
}

}  // namespace zoetrope::tiles::tiled
