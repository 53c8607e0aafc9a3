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
