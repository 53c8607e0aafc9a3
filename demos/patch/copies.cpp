#include "copies.hpp"

#include <cmath>

#include <glm/common.hpp>

namespace zoetrope::patch::demo {

glm::vec2 field_of(glm::vec2 frame_size, int count) {
  constexpr float frames_deep = 4;
  const float area = frame_size.x * frame_size.y * static_cast<float>(count) / frames_deep;
  return glm::vec2(4.0F / 3, 3.0F / 4) * std::sqrt(area) + frame_size;
}

void place_copies(std::span<Instance> copies, glm::vec2 frame_size, const Timeline& timeline, const Tag& tag,
                  double time_s) {
  const glm::dvec2 room = field_of(frame_size, static_cast<int>(copies.size())) - frame_size;
  const glm::vec2 feet = frame_size * glm::vec2(0.5F, 1);
  const double loop_s = timeline.loop_seconds(tag);
  for (std::size_t index = 0; index < copies.size(); ++index) {
    // Multiples of an irrational number spread evenly and never repeat.
    const auto number = static_cast<double>(index);
    const glm::dvec3 spread = glm::fract(number * glm::dvec3(0.618034, 0.754878, 0.569840));
    const auto warmth = static_cast<float>(spread.z);
    copies[index] = {
        .frame = timeline.frame_at(time_s + spread.y * loop_s, tag),
        .position = glm::dvec2(feet) +
                    room * glm::dvec2(spread.x, (number + 0.5) / static_cast<double>(copies.size())),
        .pivot = feet,
        .scale = {index % 2 == 0 ? 1 : -1, 1},
        .clockwise_rad = static_cast<float>(0.06 * std::sin(2 * time_s + number)),
        .color = {0.7F + 0.3F * warmth, 0.9F, 1 - 0.3F * warmth, 1}};
  }
}

}  // namespace zoetrope::patch::demo
