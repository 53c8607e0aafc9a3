#include "zoetrope/scene/noise.hpp"

#include <algorithm>

#include "zoetrope/io/random.hpp"

namespace zoetrope::scene {
namespace {

/// Stretches each row to `side` along a closed cubic B-spline, and turns rows into columns. Twice does both
/// axes. Unlike eased value noise, a spline has no flat spot at each lattice point.
io::Raster<float> stretched_and_turned(const io::Raster<float>& source, int side) {
  io::Raster<float> result(source.height, side);
  for (int x = 0; x < side; ++x) {
    const int cell = x * source.width / side;
    const float t = static_cast<float>(x * source.width % side) / static_cast<float>(side);
    const float s = 1 - t;
    const float weights[] = {s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t};
    for (int tap = 0; tap < 4; ++tap) {
      const int column = (cell + tap) % source.width;
      for (int y = 0; y < source.height; ++y) result.at(y, x) += weights[tap] / 6 * source.at(column, y);
    }
  }
  return result;
}

}  // namespace

void add_noise(io::Raster<float>& square, int cells, float weight, std::uint64_t seed) {
  io::Raster<float> lattice(cells, cells);
  io::Random random(seed, cells);
  for (float& value : lattice.pixels) value = random.uniform();

  const io::Raster<float> noise =
      stretched_and_turned(stretched_and_turned(lattice, square.width), square.width);
  const auto [least, most] = std::minmax_element(noise.pixels.begin(), noise.pixels.end());
  const float scale = weight / (*most - *least);
  for (std::size_t i = 0; i < noise.pixels.size(); ++i)
    square.pixels[i] += (noise.pixels[i] - *least) * scale;
}

}  // namespace zoetrope::scene
