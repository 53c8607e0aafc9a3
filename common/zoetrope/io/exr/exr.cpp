#include "zoetrope/io/exr/exr.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <tinyexr.h>

#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::io {
namespace {

template <class Value>
using Allocated = std::unique_ptr<Value, void (*)(void*)>;

[[noreturn]] void refuse(std::string_view name, const char* problem) {
  const std::string cause = problem != nullptr ? problem : "its header is damaged";
  FreeEXRErrorMessage(problem);
  throw Error(name, "cannot be read as OpenEXR: " + cause);
}

/// Owns what tinyexr allocates.
struct Parsed {
  Parsed() {
    InitEXRHeader(&header);
    InitEXRImage(&image);
  }
  ~Parsed() {
    FreeEXRImage(&image);
    FreeEXRHeader(&header);
  }

  EXRHeader header;
  EXRImage image;
};

/// tinyexr 1.0 trusts the table of blocks, and its other decoders their data, so only what is checked here
/// gets through.
ImageSize check_layout(const EXRHeader& header, ByteView file, std::string_view name) {
  const int compression = header.compression_type;
  if (header.tiled != 0 || header.multipart != 0 || header.non_image != 0 ||
      (compression != TINYEXR_COMPRESSIONTYPE_NONE && compression != TINYEXR_COMPRESSIONTYPE_ZIPS &&
       compression != TINYEXR_COMPRESSIONTYPE_ZIP)) {
    throw Error(name, "must be saved as scan lines, with the ZIP or ZIPS codec or none");
  }
  if (header.num_channels < 1 || header.num_channels > 4)
    throw Error(name, "must have from one to four channels");
  const EXRBox2i window = header.data_window;
  const std::uint64_t width = std::int64_t{window.max_x} - window.min_x + 1;
  const std::uint64_t height = std::int64_t{window.max_y} - window.min_y + 1;
  const ImageSize size = checked_size(width, height, name);

  const auto require = [&](bool holds) {
    if (!holds) throw Error(name, "is damaged or cut short");
  };
  const auto number_at = [&](std::uint64_t at, auto value) {
    require(at < file.size() && file.size() - at >= sizeof(value));
    std::memcpy(&value, &file[at], sizeof(value));
    return value;
  };
  std::uint64_t line_bytes = 0;
  for (const int type : std::span(header.pixel_types, header.num_channels)) {
    require(type == TINYEXR_PIXELTYPE_HALF || type == TINYEXR_PIXELTYPE_FLOAT);
    line_bytes += width * (type == TINYEXR_PIXELTYPE_HALF ? 2 : 4);
  }
  const std::uint64_t lines = compression == TINYEXR_COMPRESSIONTYPE_ZIP ? 16 : 1;
  const std::uint64_t blocks = (height + lines - 1) / lines;
  require(header.chunk_count == 0 || std::uint64_t(header.chunk_count) == blocks);
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const std::uint64_t at = number_at(8 + header.header_len + 8 * block, std::uint64_t{});
    require(at > 0 &&
            number_at(at, std::int32_t{}) == window.min_y + static_cast<std::int64_t>(block * lines));
    const std::uint64_t bytes = number_at(at + 4, std::uint32_t{});
    require(bytes <= file.size() - at - 8 &&
            (compression != TINYEXR_COMPRESSIONTYPE_NONE || bytes == line_bytes));
  }
  return size;
}

}  // namespace

FloatImage decode_exr(ByteView file, std::string_view name) {
  Parsed parsed;
  EXRHeader& header = parsed.header;
  EXRVersion version{};
  const char* problem = nullptr;
  if (ParseEXRVersionFromMemory(&version, file.data(), file.size()) != TINYEXR_SUCCESS ||
      ParseEXRHeaderFromMemory(&header, &version, file.data(), file.size(), &problem) != TINYEXR_SUCCESS) {
    refuse(name, problem);
  }
  const ImageSize size = check_layout(header, file, name);
  std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
  // On failure tinyexr frees this many channels, and leaves the pointers dangling.
  parsed.image.num_channels = header.num_channels;
  if (LoadEXRImageFromMemory(&parsed.image, &header, file.data(), file.size(), &problem) != TINYEXR_SUCCESS) {
    InitEXRImage(&parsed.image);
    refuse(name, problem);
  }

  FloatImage image(size.width, size.height);
  const std::span channels(header.channels, header.num_channels);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string wanted(1, "RGB"[axis]);
    auto channel = std::find_if(channels.begin(), channels.end(),
                                [&](const EXRChannelInfo& info) { return info.name == wanted; });
    // Channels are in alphabetical order, so a lone one comes after any alpha.
    if (channels.size() <= 2) channel = channels.end() - 1;
    if (channel == channels.end()) throw Error(name, "has no channel " + wanted);
    const auto* values = reinterpret_cast<const float*>(parsed.image.images[channel - channels.begin()]);
    for (glm::vec3& pixel : image.pixels) pixel[axis] = *values++;
  }
  return image;
}

Bytes encode_exr(const FloatImage& image) {
  // The format wants its channels in alphabetical order.
  std::array<EXRChannelInfo, 3> channels = {{{"B"}, {"G"}, {"R"}}};
  std::array<int, 3> types = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
  std::array<std::vector<float>, 3> planes;
  std::array<unsigned char*, 3> starts{};
  for (int i = 0; i < 3; ++i) {
    for (const glm::vec3& pixel : image.pixels) planes[i].push_back(pixel[2 - i]);
    starts[i] = reinterpret_cast<unsigned char*>(planes[i].data());
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 3;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage picture;
  InitEXRImage(&picture);
  picture.num_channels = 3;
  picture.width = image.width;
  picture.height = image.height;
  picture.images = starts.data();

  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&picture, &header, &bytes, nullptr);
  const Allocated<unsigned char> owner(bytes, std::free);
  if (size == 0) throw std::bad_alloc();
  return {bytes, bytes + size};
}

}  // namespace zoetrope::io
