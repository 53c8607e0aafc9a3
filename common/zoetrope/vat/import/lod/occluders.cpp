#include "zoetrope/vat/import/lod/occluders.hpp"

#include <cmath>
#include <map>

#include "zoetrope/vat/bake/key_poses.hpp"

namespace zoetrope::vat {
namespace {

constexpr std::size_t bones_to_try = 10;
constexpr int voxels_across = 18;

/// A finer LOD than this takes too long to carve. It gets the occluders of a coarser one, less that one's
/// error.
constexpr std::size_t most_carved_triangles = 20'000;

/// The views see only some poses, and only whole pixels.
constexpr float safe_share = 0.95F;

float mean_radius(const Occluder& shape) { return std::cbrt(std::abs(glm::determinant(shape.axes))); }

/// The bones that lead the most bulk, each with the box round its vertices.
std::vector<std::pair<std::uint16_t, anim::Box>> bulkiest_bones(const Bake& bake) {
  std::map<std::uint16_t, anim::Box> boxes;
  for (const std::uint32_t v : bake.full_indices()) {
    const BakedVertex& vertex = bake.vertices[v];
    if (vertex.bones[0].weight > 0) boxes[vertex.bones[0].bone].add(vertex.position);
  }
  std::vector<std::pair<std::uint16_t, anim::Box>> bones(boxes.begin(), boxes.end());
  const auto thinnest = [](const anim::Box& box) {
    return std::min({box.size().x, box.size().y, box.size().z});
  };
  std::stable_sort(bones.begin(), bones.end(),
                   [&](const auto& a, const auto& b) { return thinnest(a.second) > thinnest(b.second); });
  bones.resize(std::min(bones.size(), bones_to_try));
  return bones;
}

/// What is inside round a bone, as the centres of voxels, and points on its boundary.
struct Solid {
  std::vector<glm::vec3> inner;
  std::vector<glm::vec3> boundary;
};

Solid solid_round(const Carving& carving, std::uint16_t bone, anim::Box box) {
  constexpr int side = voxels_across;
  box = box.grown(box.size() / 10.0F);
  const glm::vec3 voxel = box.size() / float{side};
  std::vector<glm::vec3> points;
  points.reserve(std::size_t{side} * side * side);
  for (int i = 0; i < side * side * side; ++i)
    points.push_back(box.min + (glm::vec3(glm::ivec3(i, i / side, i / side / side) % side) + 0.5F) * voxel);
  const std::vector<bool> inside = carving.inside(bone, points);

  Solid solid;
  for (int i = 0; i < side * side * side; ++i) {
    if (!inside[i]) continue;
    solid.inner.push_back(points[i]);
    for (int axis = 0, stride = 1; axis < 3; ++axis, stride *= side) {
      for (const int way : {-1, 1}) {
        const int along = i / stride % side + way;
        if (along >= 0 && along < side && inside[i + way * stride]) continue;
        solid.boundary.push_back(points[i]);
        solid.boundary.back()[axis] += 0.5F * voxel[axis] * static_cast<float>(way);
      }
    }
  }
  return solid;
}

/// Starts as the largest sphere, and moves toward John's condition for the largest ellipsoid: the points that
/// it touches, seen from where it is a sphere, lie evenly all round.
Occluder ellipsoid_within(const Solid& solid, std::uint16_t bone) {
  constexpr int rounds = 80;
  Occluder shape{bone, {}, glm::mat3(0)};
  for (std::size_t attempt = 0; attempt < std::min<std::size_t>(solid.inner.size(), 200); ++attempt) {
    const glm::vec3 start =
        solid.inner[attempt * 7919 % solid.inner.size()];  // A prime, to leave the grid's rows.
    float gap = std::numeric_limits<float>::max();
    for (const glm::vec3 point : solid.boundary) gap = std::min(gap, glm::distance(point, start));
    if (gap > shape.axes[0].x) shape = {bone, start, glm::mat3(gap)};
  }
  for (int round = 0; round < rounds && mean_radius(shape) > 0; ++round) {
    const glm::mat3 to_sphere = glm::inverse(shape.axes);
    float nearest = 2;
    float weights = 1e-30F;
    glm::vec3 lean(0);
    glm::mat3 spread(0);
    for (const glm::vec3 point : solid.boundary) {
      const glm::vec3 offset = to_sphere * (point - shape.centre);
      const float distance = glm::length(offset);
      nearest = std::min(nearest, distance);
      if (distance > 1.25F) continue;
      const float weight = std::exp(25 * (1 - distance));
      weights += weight;
      lean += weight * offset;
      spread += weight * glm::outerProduct(offset, offset);
    }
    const float pace = 0.12F * (1 - static_cast<float>(round) / rounds);
    shape.centre -= shape.axes * lean * (pace / weights);
    shape.axes *= (glm::mat3(1 + pace / 3) - spread * (pace / weights)) * nearest;
  }
  return shape;
}

std::size_t triangles_of(const Level& lod) {
  std::size_t indices = 0;
  for (const anim::Part& part : lod.parts) indices += part.index_count;
  return indices / 3;
}

}  // namespace

bool OccluderBuilder::find_shapes() {
  const auto too_fine = [&](std::size_t lod) {
    return triangles_of(bake_.levels[lod]) > most_carved_triangles;
  };
  while (next_lod_ < bake_.levels.size() && too_fine(next_lod_)) ++next_lod_;
  if (bake_.skinning_bones.empty() || next_lod_ == bake_.levels.size()) return false;
  poses_ = choose_key_poses(bake_, most_key_poses).poses;
  std::erase_if(poses_, [&](Moment pose) {
    return std::any_of(bake_.skinning_bones.begin(), bake_.skinning_bones.end(), [&](std::uint16_t bone) {
      return !bone_at(bake_.skeleton, bake_.clips[pose.clip], pose.time_s, bone).keeps_size();
    });
  });
  if (poses_.empty()) return false;

  const Carving carving(bake_, bake_.levels[next_lod_], poses_);
  std::vector<Occluder> found;
  for (const auto& [bone, box] : bulkiest_bones(bake_)) {
    Occluder shape = ellipsoid_within(solid_round(carving, bone, box), bone);
    if (!(mean_radius(shape) > 0)) continue;
    shape.axes *= carving.room_for(shape, 1.2F);
    found.push_back(shape);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Occluder& a, const Occluder& b) { return mean_radius(a) > mean_radius(b); });
  const float least_radius = bake_.clips[poses_[0].clip].bounds.diagonal() / 60;
  for (const Occluder& shape : found) {
    const auto holds_it = [&](const Occluder& larger) {
      return glm::length(glm::inverse(larger.axes) * (shape.centre - larger.centre)) < 0.6F;
    };
    if (shapes_.size() < most_occluders && mean_radius(shape) > least_radius &&
        std::none_of(shapes_.begin(), shapes_.end(), holds_it))
      shapes_.push_back(shape);
  }

  for (Occluder shape : shapes_) {
    const glm::mat3 to_sphere = glm::inverse(shape.axes);
    const float error = bake_.levels[next_lod_].error *
                        glm::length(glm::vec3(glm::length(to_sphere[0]), glm::length(to_sphere[1]),
                                              glm::length(to_sphere[2])));
    shape.axes *= safe_share - error;
    for (std::size_t lod = 0; lod < next_lod_ && error < 0.5F; ++lod)
      bake_.levels[lod].occluders.push_back(shape);
  }
  return !shapes_.empty();
}

bool OccluderBuilder::step() {
  if (next_lod_ == bake_.levels.size()) return false;
  if (shapes_.empty() && !find_shapes()) {
    next_lod_ = bake_.levels.size();
    return false;
  }
  Level& lod = bake_.levels[next_lod_++];
  const Carving carving(bake_, lod, poses_);
  for (Occluder shape : shapes_) {
    const float room = carving.room_for(shape, 1);
    shape.axes *= safe_share * room;
    if (room > 0.4F) lod.occluders.push_back(shape);
  }
  return true;
}

}  // namespace zoetrope::vat
