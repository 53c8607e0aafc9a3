#include "zoetrope/vat/bake/stance.hpp"

#include "zoetrope/vat/bake/baked_pose.hpp"

namespace zoetrope::vat {

Stance::Stance(const Bake& bake) {
  constexpr std::uint32_t enough_points = 1000;
  const std::vector<anim::Part>& parts = bake.levels[0].parts;
  const bool has_body = std::any_of(
      parts.begin(), parts.end(), [&](const anim::Part& part) { return bake.wearers_of(part) == everyone; });
  const std::size_t stride = bake.full_indices().size() / enough_points + 1;
  const BakedPose pose(bake);
  std::vector<glm::vec3> points;
  anim::Box whole;
  for (const anim::Part& part : parts) {
    if (has_body && bake.wearers_of(part) != everyone) continue;
    for (std::size_t i = 0; i < part.index_count; i += stride)
      whole.add(points.emplace_back(pose.position(bake.vertices[bake.indices[part.first_index + i]])));
  }
  height = whole.size().y;
  anim::Box legs;
  for (const glm::vec3 point : points) {
    if (point.y <= whole.min.y + height / 4) legs.add(point);
  }
  feet = {legs.centre().x, whole.min.y, legs.centre().z};
  radius = std::max({0.6F * legs.size().x, 0.6F * legs.size().z, 0.33F * height});
}

}  // namespace zoetrope::vat
