#include "zoetrope/scene/ground.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace zoetrope::scene {
namespace {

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
io::Raster<glm::vec2> block_ranges(const io::Raster<Value>& source) {
  io::Raster<glm::vec2> ranges((source.width + 1) / 2, (source.height + 1) / 2, no_range);
  for (int y = 0; y < source.height; ++y) {
    for (int x = 0; x < source.width; ++x)
      ranges.at(x / 2, y / 2) = joined(ranges.at(x / 2, y / 2), glm::vec2(source.at(x, y)));
  }
  return ranges;
}

}  // namespace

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

HeightMap::HeightMap(Map heights, std::vector<bool> missing)
    : values(std::move(heights)), holes(std::move(missing)), ranges{block_ranges(values)} {
  while (ranges.back().pixels.size() > 1) ranges.push_back(block_ranges(ranges.back()));
}

std::shared_ptr<const HeightMap> Ground::level() {
  static const auto one_texel = std::make_shared<const HeightMap>();
  return one_texel;
}

float Ground::height_at(glm::dvec2 point_m) const {
  return base_m + relief_m * height_layer().at(point_m - centre_m);
}

glm::vec3 Ground::normal_at(glm::dvec2 point_m) const {
  const double texel_m = size_m.x / heights->values.width;
  const auto fall = [&](glm::dvec2 step) { return height_at(point_m - step) - height_at(point_m + step); };
  return glm::normalize(glm::vec3(fall({texel_m, 0}), 2 * texel_m, fall({0, texel_m})));
}

glm::vec4 Ground::extent(glm::dvec2 origin_m) const {
  constexpr double endless_m = 1e30;
  const glm::dvec2 half =
      edge == Edge::end ? (size_m - size_m.x / heights->values.width) / 2.0 : glm::dvec2(endless_m);
  return {centre_m - origin_m - half, centre_m - origin_m + half};
}

bool Ground::exists_at(glm::dvec2 point_m) const {
  const glm::vec4 sides = extent(point_m);
  if (sides.x > 0 || sides.y > 0 || sides.z < 0 || sides.w < 0) return false;
  if (heights->holes.empty()) return true;
  const Layer layer = height_layer();
  const glm::ivec2 texel = glm::round(layer.place_of(point_m - centre_m));
  return !heights->holes[wrapped(texel.y, layer.map.height, layer.mirrored) * layer.map.width +
                         wrapped(texel.x, layer.map.width, layer.mirrored)];
}

glm::vec2 Ground::height_range(glm::dvec2 corner_m, double side_m) const {
  const Layer layer = height_layer();
  const glm::dvec2 from = layer.place_of(corner_m - centre_m);
  const glm::dvec2 to = from + side_m * layer.map.width / layer.size_m.x;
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
    return base_m + range * relief_m;
  }

  const glm::ivec2 columns = texels_under(first.x, last.x, layer.map.width, layer.mirrored);
  const glm::ivec2 rows = texels_under(first.y, last.y, layer.map.height, layer.mirrored);
  std::size_t level = 0;
  while (std::max(columns[1] - columns[0], rows[1] - rows[0]) > (8 << level)) ++level;
  const int block = 2 << level;
  for (int y = rows[0] / block; y <= rows[1] / block; ++y) {
    for (int x = columns[0] / block; x <= columns[1] / block; ++x)
      range = joined(range, heights->ranges[level].at(x, y));
  }
  return base_m + range * relief_m;
}

std::optional<glm::vec3> Ground::hit(const Ray& ray, glm::dvec2 origin_m, float above_m,
                                     float reach_m) const {
  const float step_m = std::max(0.25F, reach_m / 4096);
  const auto clearance = [&](float distance) {
    const glm::vec3 point = ray.origin + ray.direction * distance;
    return point.y - above_m - height_at(origin_m + glm::dvec2(point.x, point.z));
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

glm::vec3 Ground::lod_centre(const View& view, glm::dvec2 origin_m) const {
  if (!view.orthographic()) return view.eye;
  const float depth_m = 2 / std::abs(view.clip_from_view[2][2]);
  const Ray middle = view.ray_through(view.size_px / 2.0F);
  // The near plane may lie behind a hill that the eye is in front of.
  const Ray from_eye{
      middle.origin + middle.direction * std::max(glm::dot(view.eye - middle.origin, middle.direction), 0.0F),
      middle.direction};
  return hit(from_eye, origin_m, 0, depth_m).value_or(view.eye);
}

}  // namespace zoetrope::scene
