#include "zoetrope/vat/files/exr.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>

#include <tinyexr.h>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::vat {
namespace {

template <class Value>
using Allocated = std::unique_ptr<Value, void (*)(void*)>;

[[noreturn]] void refuse(std::string_view name, const char* problem) {
  const std::string cause = problem != nullptr ? problem : "its header is damaged";
  FreeEXRErrorMessage(problem);
  throw io::Error(name, "cannot be read as OpenEXR: " + cause);
}

void check_size(io::ByteView file, std::string_view name) {
  EXRVersion version{};
  EXRHeader header;
  InitEXRHeader(&header);
  const char* problem = nullptr;
  const bool parsed =
      ParseEXRVersionFromMemory(&version, file.data(), file.size()) == TINYEXR_SUCCESS &&
      ParseEXRHeaderFromMemory(&header, &version, file.data(), file.size(), &problem) == TINYEXR_SUCCESS;
  const EXRBox2i window = header.data_window;
  const int channels = header.num_channels;
  FreeEXRHeader(&header);
  if (!parsed) refuse(name, problem);
  if (channels > 4) throw io::Error(name, "has more channels than R, G, B and A");
  const std::uint64_t width = std::int64_t{window.max_x} - window.min_x + 1;
  const std::uint64_t height = std::int64_t{window.max_y} - window.min_y + 1;
  io::limits::image_side.check(std::max(width, height), name);
  io::limits::image_pixels.check(width * height, name);
}

}  // namespace

FloatImage decode_exr(io::ByteView file, std::string_view name) {
  check_size(file, name);
  float* values = nullptr;
  int width = 0;
  int height = 0;
  const char* problem = nullptr;
  if (LoadEXRFromMemory(&values, &width, &height, file.data(), file.size(), &problem) != TINYEXR_SUCCESS)
    refuse(name, problem);
  const Allocated<float> owner(values, std::free);
  FloatImage image(width, height);
  for (glm::vec3& pixel : image.pixels) {
    pixel = {values[0], values[1], values[2]};
    values += 4;
    if (!std::isfinite(pixel.x + pixel.y + pixel.z))
      throw io::Error(name, "holds a number that is not finite");
  }
  return image;
}

io::Bytes encode_exr(const FloatImage& image) {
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

}  // namespace zoetrope::vat
