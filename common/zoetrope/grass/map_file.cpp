#include "zoetrope/grass/map_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/image/formats.hpp"

namespace zoetrope::grass {
namespace {

/// `value_at(x, y)` is from 0 to 1.
template <class ValueAt>
scene::Map averaged_down(int width, int height, ValueAt value_at) {
  const std::int64_t longer = std::max({width, height, scene::map_side});
  const auto kept = [&](int side) {
    return std::max(static_cast<int>(side * std::int64_t{scene::map_side} / longer), 1);
  };
  scene::Map map(kept(width), kept(height));
  for (int y = 0; y < map.height; ++y) {
    const int top = y * height / map.height;
    const int bottom = (y + 1) * height / map.height;
    for (int x = 0; x < map.width; ++x) {
      const int left = x * width / map.width;
      const int right = (x + 1) * width / map.width;
      double sum = 0;
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) sum += value_at(column, row);
      }
      map.at(x, y) = static_cast<float>(sum / ((bottom - top) * (right - left)));
    }
  }
  return map;
}

/// Of red, green and blue: all three, unless the map is in red alone.
template <class Pixel>
double channels_in_use(const io::Raster<Pixel>& image) {
  return std::all_of(image.pixels.begin(), image.pixels.end(),
                     [](const Pixel& p) { return p.g == 0 && p.b == 0; })
             ? 1
             : 3;
}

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

scene::Map map_from(const io::Raster<glm::vec3>& image) {
  const double channels = channels_in_use(image);
  scene::Map map = averaged_down(image.width, image.height, [&](int x, int y) {
    const glm::dvec3 pixel = image.at(x, y);
    return (pixel.r + pixel.g + pixel.b) / channels;
  });
  const auto [lowest, highest] = std::minmax_element(map.pixels.begin(), map.pixels.end());
  const double least = *lowest;
  const double most = *highest;
  for (float& value : map.pixels) {
    if (least < -0.01 || most > 1.01)
      value = static_cast<float>((value - least) / std::max(most - least, 1e-30));
    value = std::clamp(value, 0.0F, 1.0F);
  }
  return map;
}

bool is_raw_map(std::string_view name) {
  return io::extension(name) == ".r16" || io::extension(name) == ".raw";
}

scene::Map decode_png_or_raw(io::ByteView file, std::string_view name) {
  return is_raw_map(name) ? from_raw(file, name) : map_from(io::decode_image16(file, name));
}

}  // namespace zoetrope::grass
