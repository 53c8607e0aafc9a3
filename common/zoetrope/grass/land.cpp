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
  add_noise(hills, 4, 0.56F, seed);
  add_noise(hills, 9, 0.30F, seed);
  add_noise(hills, 19, 0.11F, seed);
  add_noise(hills, 41, 0.03F, seed);
  return hills;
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

float Layer::at(glm::dvec2 point_m) const {
  const glm::dvec2 place = uv_of(point_m) * glm::dvec2(map.width, map.height) - 0.5;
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

  const Layer layer = heights({});
  steepest_ = 0;
  for (int y = 0; y < heights_.height; ++y) {
    for (int x = 0; x < heights_.width; ++x) {
      const float here = heights_.at(x, y);
      steepest_ = std::max(
          {steepest_, std::abs(layer.texel(x + 1, y) - here), std::abs(layer.texel(x, y + 1) - here)});
    }
  }
}

void Land::set_densities(Map map) {
  densities_ = map.pixels.empty() ? Map(1, 1, 1) : std::move(map);
  revision_ = next_revision();
}

Layer Land::heights(const Settings& settings) const {
  return built_in_hills_ ? Layer{heights_, glm::dvec2(hills_size_m), false} : centred(heights_, settings);
}

Layer Land::densities(const Settings& settings) const { return centred(densities_, settings); }

float Land::height_at(const Settings& settings, glm::dvec2 point_m) const {
  return settings.relief_m * heights(settings).at(point_m);
}

float Land::most_rise(const Settings& settings, float radius_m) const {
  const auto texel_m = static_cast<float>(heights(settings).size_m.x / heights_.width);
  return settings.relief_m * std::min(2 * steepest_ * radius_m / texel_m, 1.0F);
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
