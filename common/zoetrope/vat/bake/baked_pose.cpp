#include "zoetrope/vat/bake/baked_pose.hpp"

#include <algorithm>
#include <map>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {

BakedPose::BakedPose(const Bake& bake, Moment moment) : bake_(bake), palette_(bake.skeleton.bones.size()) {
  set(moment);
}

void BakedPose::set(Moment moment) {
  clip_ = &bake_.clips[moment.clip];
  rows_ = rows_at(*clip_, moment.time_s);
  normal_rows_ = normal_rows_at(*clip_, moment.time_s);
  for (const std::uint16_t bone : bake_.skinning_bones)
    palette_[bone] = bone_at(bake_.skeleton, *clip_, moment.time_s, bone).matrix(bake_.skeleton.pivot);
}

glm::vec3 BakedPose::normal(const BakedVertex& vertex) const {
  glm::vec3 normal = vertex.normal;
  if (vertex.normal_track != no_track) {
    const auto stored = [&](int row) {
      return decode_normal(clip_->normals[std::min(row, clip_->normal_rows() - 1) * bake_.normal_tracks +
                                          vertex.normal_track]);
    };
    normal = glm::mix(stored(normal_rows_.row), stored(normal_rows_.row + 1), normal_rows_.blend);
  }
  return glm::normalize(anim::normal_matrix(jacobian(vertex)) * normal + 1e-9F);
}

glm::mat3 BakedPose::jacobian(const BakedVertex& vertex) const {
  glm::mat3 sum(vertex.bones[0].weight == 0 ? 1.0F : 0.0F);
  for (const BoneWeight& influence : used(vertex.bones))
    sum += glm::mat3(palette_[influence.bone]) * influence.share();
  return sum;
}

std::vector<BakedVertex> outline_vertices(const Bake& bake, Wearers outfits) {
  constexpr std::size_t few = 600;
  constexpr std::size_t directions = 27;  // To the corners, edges and faces of a cube.
  std::vector<bool> drawn(bake.vertices.size());
  for (const anim::Part& part : bake.levels[0].parts) {
    if ((bake.wearers_of(part) & outfits) == 0) continue;
    for (const std::uint32_t v : std::span(bake.indices).subspan(part.first_index, part.index_count))
      drawn[v] = true;
  }
  const auto count = static_cast<std::size_t>(std::count(drawn.begin(), drawn.end(), true));

  std::vector<std::uint32_t> chosen;
  std::map<std::uint16_t, std::array<std::uint32_t, directions>> farthest;
  std::size_t tracked = 0;
  for (std::uint32_t v = 0; v < drawn.size(); ++v) {
    const BakedVertex& vertex = bake.vertices[v];
    if (!drawn[v]) continue;
    if (count <= few || (vertex.position_track != no_track && tracked++ % (count / few) == 0))
      chosen.push_back(v);
    const auto [entry, added] = farthest.try_emplace(vertex.bones[0].bone);
    for (int i = 0; i < static_cast<int>(directions); ++i) {
      const glm::vec3 direction(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
      std::uint32_t& best = entry->second[i];
      if (added || glm::dot(vertex.position - bake.vertices[best].position, direction) > 0) best = v;
    }
  }
  for (const auto& [bone, own] : farthest) chosen.insert(chosen.end(), own.begin(), own.end());
  std::vector<BakedVertex> vertices;
  for (const std::uint32_t v : anim::renumber(chosen)) vertices.push_back(bake.vertices[v]);
  return vertices;
}

anim::Box measure_bounds(const Bake& bake, int clip, std::span<const BakedVertex> vertices) {
  const BakedClip& rows = bake.clips[clip];
  const int steps = std::max(rows.rows() - 1, bake.skinning_bones.empty() ? 0 : rows.bones.rows() - 1);
  anim::Box bounds;
  BakedPose pose(bake);
  for (int step = 0; step <= steps; ++step) {
    pose.set({clip, rows.duration_s * static_cast<float>(step) / static_cast<float>(steps)});
    for (const BakedVertex& vertex : vertices) bounds.add(pose.position(vertex));
  }
  return bounds;
}

}  // namespace zoetrope::vat
