#include "zoetrope/grass/map_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::grass {
namespace {

/// A square of 16-bit or 8-bit samples with no header. No size is that of both.
scene::Map from_raw(io::ByteView file, std::string_view name) {
  const auto side_with = [&](std::size_t sample_bytes) {
    const auto side = static_cast<std::size_t>(
        std::sqrt(static_cast<double>(file.size()) / static_cast<double>(sample_bytes)));
    return side * side * sample_bytes == file.size() ? side : 0;
  };
  const bool wide = side_with(2) > 0 || io::extension(name) == ".r16";
  const std::size_t side = side_with(wide ? 2 : 1);
  if (side == 0)
    throw io::Error(name, fmt::format("has {} bytes, which is no square of 16-bit heights", file.size()));
  const int width = io::checked_size(side, side, name).width;
  if (!wide) return averaged_down(width, width, [&](int x, int y) { return file[y * side + x] / 255.0; });

  // Unity writes either byte order. In land, the high byte is the one that changes less.
  std::array<std::uint64_t, 2> changes{};
  for (std::size_t at = 2; at < file.size(); ++at) changes[at % 2] += std::abs(file[at] - file[at - 2]);
  const std::size_t high = changes[0] > 0 && 4 * changes[0] < changes[1] ? 0 : 1;
  return averaged_down(width, width, [&](int x, int y) {
    const std::size_t at = 2 * (y * side + x);
    return (256 * file[at + high] + file[at + 1 - high]) / 65535.0;
  });
}

}  // namespace

scene::Map map_from(const io::Image16& image) {
  const double white = channels_in_use(image) * 65535 * 65535;
  return averaged_down(image.width, image.height, [&](int x, int y) {
    const io::Rgba16 pixel = image.at(x, y);
    return static_cast<double>(pixel.r + pixel.g + pixel.b) * pixel.a / white;
  });
}

bool is_raw_map(io::ByteView file, std::string_view name) {
  return (io::extension(name) == ".r16" || io::extension(name) == ".raw") &&
         !io::as_text(file).starts_with("\x89PNG\r\n\x1A\n");
}

scene::Map decode_png_or_raw(io::ByteView file, std::string_view name) {
  return is_raw_map(file, name) ? from_raw(file, name) : map_from(io::decode_image16(file, name));
}

}  // namespace zoetrope::grass
