// Ground from noise, from a height field and from a mesh.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/gtc/color_space.hpp>

#include "zoetrope/io/box.hpp"
#include "zoetrope/scene/ground.hpp"
#include "zoetrope/scene/noise.hpp"

namespace zoetrope::scene {
namespace {

Map hill_heights() {
  constexpr int hills_side = 256;
  constexpr std::uint64_t seed = 11;
  Map hills(hills_side, hills_side);
  add_noise(hills, 4, 0.42F, seed);
  add_noise(hills, 9, 0.36F, seed);
  add_noise(hills, 19, 0.18F, seed);
  add_noise(hills, 41, 0.04F, seed);

  // Puts the origin on a slope with a view.
  constexpr glm::ivec2 viewpoint{17, 90};
  Map moved(hills_side, hills_side);
  for (int y = 0; y < hills_side; ++y) {
    for (int x = 0; x < hills_side; ++x)
      moved.at(x, y) = hills.at((x + viewpoint.x) % hills_side, (y + viewpoint.y) % hills_side);
  }
  return moved;
}

/// A hole takes the height of a neighbour, so that the ground is true right up to its rim.
float filled_height(const Map& heights, int x, int y, float otherwise) {
  for (const int row : {y, y - 1, y + 1}) {
    for (const int column : {x, x - 1, x + 1}) {
      const float height =
          heights.at(std::clamp(column, 0, heights.width - 1), std::clamp(row, 0, heights.height - 1));
      if (std::isfinite(height)) return height;
    }
  }
  return otherwise;
}

/// The corners' x and z are in samples. Each row visits only its own span, since a long, thin triangle has a
/// large box. `raised` hears of each sample that rises, with the weights of the corners there.
template <class Raised>
void raise_to_triangle(Map& heights, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, Raised raised) {
  constexpr double slack = 1e-6;  // So that a sample on an edge falls in one of the triangles that share it.
  const auto area = [](glm::dvec3 p, glm::dvec3 q, glm::dvec3 r) {
    return (q.x - p.x) * (r.z - p.z) - (q.z - p.z) * (r.x - p.x);
  };
  const double whole = area(a, b, c);
  if (!(std::abs(whole) > 1e-12)) return;
  const glm::dvec3 least = glm::ceil(glm::min(a, glm::min(b, c)) - slack);
  const glm::dvec3 most = glm::floor(glm::max(a, glm::max(b, c)) + slack);
  const glm::dvec3 corners_y(a.y, b.y, c.y);
  const glm::dvec3 per_x = glm::dvec3(b.z - c.z, c.z - a.z, a.z - b.z) / whole;  // Of the corners' weights.
  for (int z = std::max(static_cast<int>(least.z), 0); z <= most.z && z < heights.height; ++z) {
    const glm::dvec3 at(least.x, 0, z);
    const glm::dvec3 weights = glm::dvec3(area(at, b, c), area(a, at, c), area(a, b, at)) / whole;
    double first = std::max(least.x, 0.0);
    double last = std::min(most.x, heights.width - 1.0);
    for (int corner = 0; corner < 3; ++corner) {
      const double edge = least.x - (weights[corner] + slack) / per_x[corner];
      if (per_x[corner] > 0) first = std::max(first, std::ceil(edge));
      if (per_x[corner] < 0) last = std::min(last, std::floor(edge));
    }
    if (first > last) continue;
    const double height = glm::dot(weights, corners_y);
    const double rise = glm::dot(per_x, corners_y);
    for (int x = static_cast<int>(first); x <= last; ++x) {
      const auto own = static_cast<float>(height + rise * (x - least.x));
      if (heights.at(x, z) >= own) continue;
      heights.at(x, z) = own;
      raised(x, z, weights + per_x * (x - least.x));
    }
  }
}

/// The point of a mesh that is on top at a sample.
struct TopPoint {
  std::int64_t triangle = -1;
  glm::vec3 weights{};
};

/// A point without ground takes a neighbour's colour, so that filtering darkens no rim.
io::Image colors_of(const io::Raster<TopPoint>& tops, const MeshColor& color_of) {
  io::Image colors(tops.width, tops.height);
  for (int y = 0; y < tops.height; ++y) {
    for (int x = 0; x < tops.width; ++x) {
      TopPoint top = tops.at(x, y);
      for (int near = 0; near < 9 && top.triangle < 0; ++near)
        top = tops.at(std::clamp(x + near % 3 - 1, 0, tops.width - 1),
                      std::clamp(y + near / 3 - 1, 0, tops.height - 1));
      if (top.triangle < 0) continue;
      const glm::u8vec3 srgb =
          glm::convertLinearToSRGB(color_of(static_cast<std::size_t>(top.triangle), top.weights)) * 255.0F +
          0.5F;
      colors.at(x, y) = {srgb.r, srgb.g, srgb.b, 255};
    }
  }
  return colors;
}

}  // namespace

Ground rolling_hills(float relief_m) {
  static const auto hills = std::make_shared<const HeightMap>(hill_heights());
  return {.heights = hills, .size_m = glm::dvec2(768), .relief_m = relief_m};
}

Ground ground_from_heights(const Map& heights_m, glm::dvec2 corner_m, double spacing_m) {
  if (std::min(heights_m.width, heights_m.height) < 2 ||
      std::max(heights_m.width, heights_m.height) > map_side || !(spacing_m > 0))
    throw std::invalid_argument("a height field needs 2 to 2048 samples on each side, and a spacing over 0");
  float lowest = std::numeric_limits<float>::max();
  float highest = std::numeric_limits<float>::lowest();
  std::vector<bool> holes;
  holes.reserve(heights_m.pixels.size());
  for (const float height : heights_m.pixels) {
    holes.push_back(!std::isfinite(height));
    if (holes.back()) continue;
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  if (lowest > highest) throw std::invalid_argument("there is no ground to be seen from above");

  // Shaders take a hole for a cliff, whose slope is a multiple of the relief; so level ground needs some too.
  const float relief_m = std::max(highest - lowest, 16 * static_cast<float>(spacing_m));
  Map values(heights_m.width, heights_m.height);
  for (int y = 0; y < values.height; ++y) {
    for (int x = 0; x < values.width; ++x)
      values.at(x, y) = (filled_height(heights_m, x, y, lowest) - lowest) / relief_m;
  }
  const glm::dvec2 samples(values.width, values.height);
  return {.heights = std::make_shared<const HeightMap>(std::move(values), std::move(holes)),
          .size_m = samples * spacing_m,
          .centre_m = corner_m + (samples - 1.0) * (spacing_m / 2),
          .edge = Ground::Edge::end,
          .base_m = lowest,
          .relief_m = relief_m};
}

Ground ground_from_mesh(std::span<const glm::vec3> positions_m, std::span<const std::uint32_t> indices,
                        const MeshColor& color_of) {
  constexpr double finest_m = 0.125;
  io::Box3 box;
  for (const std::uint32_t index : indices) {
    if (index >= positions_m.size()) throw std::invalid_argument("an index is beyond the mesh's vertices");
    box.add(positions_m[index]);
  }
  const glm::dvec2 size(box.size().x, box.size().z);
  if (box.empty() || !(size.x > 0 && size.y > 0) || !std::isfinite(box.diagonal()))
    throw std::invalid_argument("there is no ground to be seen from above");

  const double longer = std::max(size.x, size.y);
  const double spacing_m = longer / std::min(std::ceil(longer / finest_m), map_side - 1.0);
  const glm::ivec2 samples = glm::max(glm::floor(size / spacing_m + 1e-6) + 1.0, 2.0);
  Map heights(samples.x, samples.y, std::numeric_limits<float>::quiet_NaN());
  const auto corner = [&](std::size_t i) {
    return (glm::dvec3(positions_m[indices[i]]) - glm::dvec3(box.min.x, 0, box.min.z)) /
           glm::dvec3(spacing_m, 1, spacing_m);
  };
  constexpr int most_colors = 512;  // On a side.
  const int shift = std::bit_width(static_cast<unsigned>((std::max(samples.x, samples.y) - 1) / most_colors));
  const int stride = 1 << shift;
  io::Raster<TopPoint> tops(io::divide_up(samples.x, stride), io::divide_up(samples.y, stride));
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    raise_to_triangle(heights, corner(i), corner(i + 1), corner(i + 2),
                      [&](int x, int z, glm::dvec3 weights) {
                        if ((x & (stride - 1)) == stride / 2 && (z & (stride - 1)) == stride / 2)
                          tops.at(x >> shift, z >> shift) = {static_cast<std::int64_t>(i / 3), weights};
                      });
  }
  Ground ground = ground_from_heights(heights, {box.min.x, box.min.z}, spacing_m);
  if (color_of) ground.colors = std::make_shared<io::Image>(colors_of(tops, color_of));
  return ground;
}

}  // namespace zoetrope::scene
