#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/grass/blades.hpp"

namespace zoetrope::grass {
namespace {

constexpr io::Rgba untouched{128, 128, 0, 255};

std::uint8_t byte_of(float value) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
}

/// Marks that overlap are averaged by their weights, so a trail parts to both sides of its middle.
void stamp(PushMap& map, const Pusher& pusher, float strength) {
  const glm::dvec2 centre = (pusher.position_m - map.corner_m) / PushMap::texel_m - 0.5;
  const double radius = std::max(pusher.radius_m / PushMap::texel_m, 1.5);
  const glm::ivec2 first = glm::clamp(glm::ceil(centre - radius), 1.0, PushMap::side - 1.0);
  const glm::ivec2 last = glm::clamp(glm::floor(centre + radius), 0.0, PushMap::side - 2.0);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::vec2 outward = (glm::dvec2(x, y) - centre) / radius;
      const float away = glm::length(outward);
      const float flat = 255 * strength * glm::smoothstep(1.0F, 0.45F, away);
      if (flat < 1) continue;

      io::Rgba& texel = map.image.at(x, y);
      const auto before = static_cast<float>(texel.b);
      const glm::vec2 push =
          glm::mix(glm::vec2(texel.r, texel.g), 128.0F + outward * (flat / 2 / std::max(away, 0.2F)),
                   flat * flat / (flat * flat + before * before));
      texel = {byte_of(push.x), byte_of(push.y), byte_of(std::max(flat, before)), 255};
    }
  }
}

}  // namespace

void Trail::push(const Pusher& pusher, double time_s) {
  // A mark that this one covers has nothing to add, so standing still does not use the marks up.
  std::erase_if(marks_, [&](const Mark& mark) {
    const glm::dvec2 apart = mark.pusher.position_m - pusher.position_m;
    const bool covered = glm::dot(apart, apart) < 0.002 * 0.002 && mark.pusher.radius_m <= pusher.radius_m &&
                         strength_of(mark, time_s) <= pusher.strength;
    return covered || time_s < mark.time_s || time_s >= mark.time_s + recovery_s;
  });
  if (marks_.size() == most_marks) marks_.erase(marks_.begin());
  marks_.push_back({pusher, time_s});
}

float Trail::strength_of(const Mark& mark, double time_s) const {
  const double age = (time_s - mark.time_s) / recovery_s;
  return age < 0 ? 0 : mark.pusher.strength * static_cast<float>(1 - glm::smoothstep(0.0, 1.0, age));
}

int Trail::marks_at(double time_s) const {
  return static_cast<int>(std::count_if(marks_.begin(), marks_.end(),
                                        [&](const Mark& mark) { return strength_of(mark, time_s) > 0; }));
}

void Trail::paint(PushMap& map, glm::dvec2 centre_m, double time_s) const {
  map.corner_m = (glm::floor(centre_m / PushMap::texel_m) - PushMap::side / 2.0) * PushMap::texel_m;
  std::fill(map.image.pixels.begin(), map.image.pixels.end(), untouched);
  for (const Mark& mark : marks_) {
    if (const float strength = strength_of(mark, time_s); strength > 0) stamp(map, mark.pusher, strength);
  }
}

}  // namespace zoetrope::grass
