#include "zoetrope/grass/land.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/grass/noise.hpp"

namespace zoetrope::grass {
namespace {

constexpr int hills_side = 256;
constexpr double hills_size_m = 768;

unsigned next_revision() {
  static std::atomic<unsigned> count = 0;
  return ++count;
}

Map rolling_hills() {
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

Layer centred(const Map& map, const Settings& settings) {
  const glm::dvec2 size(map.width, map.height);
  return {map, size * (settings.map_size_m / std::max(size.x, size.y)), true};
}

int wrapped(int index, int count, bool mirrored) {
  if (index >= 0 && index < count) return index;
  const int period = mirrored ? 2 * count : count;
  const int place = (index % period + period) % period;
  return place < count ? place : period - 1 - place;
}

/// The first and last texel of one copy that a run of texels may fall on.
glm::ivec2 texels_under(int first, int last, int count, bool mirrored) {
  const int a = wrapped(first, count, mirrored);
  const int b = wrapped(last, count, mirrored);
  if (std::abs(b - a) == last - first) return {std::min(a, b), std::max(a, b)};
  if (!mirrored || last - first >= count) return {0, count - 1};
  const bool turns_at_start = a + b + 1 == last - first;
  return turns_at_start ? glm::ivec2(0, std::max(a, b)) : glm::ivec2(std::min(a, b), count - 1);
}

constexpr glm::vec2 no_range{1e9F, -1e9F};

glm::vec2 joined(glm::vec2 a, glm::vec2 b) { return {std::min(a[0], b[0]), std::max(a[1], b[1])}; }

template <class Value>
io::Raster<glm::vec2> halved(const io::Raster<Value>& source) {
  io::Raster<glm::vec2> ranges((source.width + 1) / 2, (source.height + 1) / 2, no_range);
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x)
      ranges.at(x / 2, y / 2) = joined(ranges.at(x / 2, y / 2), glm::vec2(source.at(x, y)));
  }
  return ranges;
}

}  // namespace

Map decode_map(io::ByteView file, std::string_view name) {
  const io::Image16 image = io::decode_image16(file, name);
  const std::int64_t longer = std::max({image.width, image.height, map_side});
  const auto kept = [&](int side) {
    return std::max(static_cast<int>(side * std::int64_t{map_side} / longer), 1);
  };
  Map map(kept(image.width), kept(image.height));
  for (int y = 0; y < map.height; ++y) {
    const int top = y * image.height / map.height;
    const int bottom = (y + 1) * image.height / map.height;
    for (int x = 0; x < map.width; ++x) {
      const int left = x * image.width / map.width;
      const int right = (x + 1) * image.width / map.width;
      double sum = 0;
      for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
          const io::Rgba16 pixel = image.at(column, row);
          sum += static_cast<double>(pixel.r + pixel.g + pixel.b) * pixel.a;
        }
      }
      map.at(x, y) = static_cast<float>(sum / (3.0 * 65535 * 65535 * (bottom - top) * (right - left)));
    }
  }
  return map;
}

glm::dvec2 Layer::uv_of(glm::dvec2 point_m) const { return glm::mod(point_m / size_m + 0.5, 2.0); }

float Layer::texel(int x, int y) const {
  return map.at(wrapped(x, map.width, mirrored), wrapped(y, map.height, mirrored));
}

glm::dvec2 Layer::place_of(glm::dvec2 point_m) const {
  return uv_of(point_m) * glm::dvec2(map.width, map.height) - 0.5;
}

float Layer::between_texels(glm::dvec2 place) const {
  const glm::ivec2 corner = glm::floor(place);
  const glm::vec2 part = place - glm::dvec2(corner);
  const auto row = [&](int y) { return glm::mix(texel(corner.x, y), texel(corner.x + 1, y), part.x); };
  return glm::mix(row(corner.y), row(corner.y + 1), part.y);
}

Land::Land() {
  set_heights({});
  set_densities({});
}

void Land::set_heights(Map map) {
  built_in_hills_ = map.pixels.empty();
  heights_ = built_in_hills_ ? rolling_hills() : std::move(map);
  revision_ = next_revision();

  ranges_ = {halved(heights_)};
  while (ranges_.back().pixels.size() > 1) ranges_.push_back(halved(ranges_.back()));
}

void Land::set_densities(Map map) {
  has_densities_ = !map.pixels.empty();
  densities_ = has_densities_ ? std::move(map) : Map(1, 1, 1);
  revision_ = next_revision();
}

Layer Land::heights(const Settings& settings) const {
  return built_in_hills_ ? Layer{heights_, glm::dvec2(hills_size_m), false} : centred(heights_, settings);
}

Layer Land::densities(const Settings& settings) const { return centred(densities_, settings); }

float Land::height_at(const Settings& settings, glm::dvec2 point_m) const {
  return settings.relief_m * heights(settings).at(point_m);
}

glm::vec2 Land::height_range(const Settings& settings, glm::dvec2 corner_m, double size_m) const {
  const Layer layer = heights(settings);
  const glm::dvec2 from = layer.place_of(corner_m);
  const glm::dvec2 to = from + size_m * heights_.width / layer.size_m.x;
  const glm::ivec2 first = glm::floor(from);
  const glm::ivec2 last = glm::ceil(to);
  glm::vec2 range = no_range;

  if (to.x - from.x <= 2) {
    // The extremes of a bilinear surface lie where the square's edges and the texels' lines meet.
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        range = joined(range, glm::vec2(layer.between_texels(glm::clamp(glm::dvec2(x, y), from, to))));
      }
    }
    return range * settings.relief_m;
  }

  const glm::ivec2 columns = texels_under(first.x, last.x, heights_.width, layer.mirrored);
  const glm::ivec2 rows = texels_under(first.y, last.y, heights_.height, layer.mirrored);
  std::size_t level = 0;
  while (std::max(columns[1] - columns[0], rows[1] - rows[0]) > (8 << level)) ++level;
  const int block = 2 << level;
  for (int y = rows[0] / block; y <= rows[1] / block; ++y) {
    for (int x = columns[0] / block; x <= columns[1] / block; ++x)
      range = joined(range, ranges_[level].at(x, y));
  }
  return range * settings.relief_m;
}

std::optional<glm::vec3> Land::hit(const Settings& settings, const scene::Ray& ray, glm::dvec2 scroll_m,
                                   float above_m, float reach_m) const {
  constexpr float step_m = 0.25F;
  const auto clearance = [&](float distance) {
    const glm::vec3 point = ray.origin + ray.direction * distance;
    return point.y - above_m - height_at(settings, scroll_m + glm::dvec2(point.x, point.z));
  };
  float before = clearance(0);
  for (int step = 1; before > 0 && static_cast<float>(step) * step_m <= reach_m; ++step) {
    const float distance = static_cast<float>(step) * step_m;
    const float after = clearance(distance);
    if (after <= 0) return ray.origin + ray.direction * (distance + step_m * after / (before - after));
    before = after;
  }
  return std::nullopt;
}

}  // namespace zoetrope::grass
