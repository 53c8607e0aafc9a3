// A height or density map from a picture or from raw samples. One larger than scene::map_side is averaged
// down.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "zoetrope/scene/ground.hpp"

namespace zoetrope::grass {

/// A value that is not finite is passed over, and a texel without any other is not a number.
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
      int count = 0;
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const double value = value_at(column, row);
          if (!std::isfinite(value)) continue;
          sum += value;
          ++count;
        }
      }
      map.at(x, y) = count > 0 ? static_cast<float>(sum / count) : std::numeric_limits<float>::quiet_NaN();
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

/// Brightness times alpha.
scene::Map map_from(const io::Image16& image);

/// Whether it is a square of samples, .r16 or .raw. Settings keep such a name for a map that they hold as a
/// PNG.
bool is_raw_map(io::ByteView file, std::string_view name);

/// A MapDecoder.
scene::Map decode_png_or_raw(io::ByteView file, std::string_view name);

}  // namespace zoetrope::grass
