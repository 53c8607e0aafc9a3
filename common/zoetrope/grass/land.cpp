#include "zoetrope/grass/land.hpp"

#include <algorithm>
#include <atomic>

namespace zoetrope::grass {
namespace {

unsigned next_revision() {
  static std::atomic<unsigned> count = 0;
  return ++count;
}

glm::dvec2 size_of(const Map& map, const Settings& settings) {
  const glm::dvec2 size(map.width, map.height);
  return size * (settings.map_size_m / std::max(size.x, size.y));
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

Land::Land() : revision_(next_revision()) {}

void Land::set_heights(Map map) {
  heights_ = map.pixels.empty() ? nullptr : std::make_shared<const scene::HeightMap>(std::move(map));
  revision_ = next_revision();
}

void Land::set_densities(Map map) {
  densities_ = map.pixels.empty() ? nullptr : std::make_shared<const Map>(std::move(map));
  revision_ = next_revision();
}

scene::Ground Land::ground(const Settings& settings) const {
  scene::Ground ground = scene::rolling_hills(settings.relief_m);
  if (heights_) {
    ground.heights = heights_;
    ground.size_m = size_of(heights_->values, settings);
    ground.edge = scene::Ground::Edge::mirror;
  }
  ground.densities = densities_;
  ground.densities_size_m = densities(settings).size_m;
  ground.slope_limit_deg = settings.slope_limit_deg;
  return ground;
}

Layer Land::heights(const Settings& settings) const { return ground(settings).height_layer(); }

Layer Land::densities(const Settings& settings) const {
  static const Map full(1, 1, 1);
  const Map& map = densities_ ? *densities_ : full;
  return {map, size_of(map, settings), true};
}

float Land::height_at(const Settings& settings, glm::dvec2 point_m) const {
  return ground(settings).height_at(point_m);
}

glm::vec2 Land::height_range(const Settings& settings, glm::dvec2 corner_m, double size_m) const {
  return ground(settings).height_range(corner_m, size_m);
}

std::optional<glm::vec3> Land::hit(const Settings& settings, const scene::Ray& ray, glm::dvec2 scroll_m,
                                   float above_m, float reach_m) const {
  return ground(settings).hit(ray, scroll_m, above_m, reach_m);
}

}  // namespace zoetrope::grass
