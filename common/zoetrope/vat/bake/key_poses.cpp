#include "zoetrope/vat/bake/key_poses.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::vat {
namespace {

constexpr std::size_t probe_count = 32;

/// Some vertices of a pose, from their centroid.
struct Shape {
  std::array<glm::vec3, probe_count> points;
  glm::vec3 centroid{0};

  float distance_to(const Shape& other, glm::vec3 offset = glm::vec3(0)) const {
    float sum = 0;
    for (std::size_t i = 0; i < probe_count; ++i) {
      const glm::vec3 gap = points[i] - other.points[i] + offset;
      sum += glm::dot(gap, gap);
    }
    return std::sqrt(sum / probe_count);
  }
};

/// Vertices far from each other, so that every limb has some. They are of the first outfit: of all together,
/// most would be the tips of weapons.
std::vector<BakedVertex> spread_probes(const Bake& bake) {
  const std::vector<BakedVertex> outline = outline_vertices(bake, 1);
  std::vector<float> gaps(outline.size(), std::numeric_limits<float>::max());
  std::vector<BakedVertex> probes;
  while (probes.size() < probe_count) {
    probes.push_back(outline[std::max_element(gaps.begin(), gaps.end()) - gaps.begin()]);
    for (std::size_t i = 0; i < gaps.size(); ++i)
      gaps[i] = std::min(gaps[i], glm::distance(outline[i].position, probes.back().position));
  }
  return probes;
}

}  // namespace

KeyPoses choose_key_poses(const Bake& bake, std::size_t most) {
  const std::vector<BakedVertex> probes = spread_probes(bake);
  BakedPose pose(bake);
  const auto moment_of = [&](std::size_t slice, float within) {
    const auto clip = static_cast<int>(slice / KeyPoses::slices);
    return Moment{clip, bake.clips[clip].duration_s *
                            (static_cast<float>(slice % KeyPoses::slices) + within) / KeyPoses::slices};
  };
  const auto shape_of = [&](Moment moment) {
    pose.set(moment);
    Shape shape;
    for (std::size_t i = 0; i < probe_count; ++i)
      shape.centroid += (shape.points[i] = pose.position(probes[i])) / float{probe_count};
    for (glm::vec3& point : shape.points) point -= shape.centroid;
    return shape;
  };
  std::vector<Shape> shapes(bake.clips.size() * KeyPoses::slices);
  for (std::size_t slice = 0; slice < shapes.size(); ++slice)
    shapes[slice] = shape_of(moment_of(slice, 0.5F));

  KeyPoses keys{.nearest = std::vector<KeyPoses::Slice>(shapes.size()),
                .errors = std::vector<float>(bake.clips.size())};
  std::vector<std::size_t> key_slices;
  std::vector<float> gaps(shapes.size(), std::numeric_limits<float>::max());
  for (auto worst = gaps.begin(); keys.poses.size() < most && *worst > 0;
       worst = std::max_element(gaps.begin(), gaps.end())) {
    const Shape& key = shapes[key_slices.emplace_back(worst - gaps.begin())];
    for (std::size_t slice = 0; slice < shapes.size(); ++slice) {
      const float gap = shapes[slice].distance_to(key);
      if (!(gap < gaps[slice])) continue;
      gaps[slice] = gap;
      keys.nearest[slice] = {static_cast<int>(keys.poses.size()), shapes[slice].centroid - key.centroid};
    }
    keys.poses.push_back(moment_of(key_slices.back(), 0.5F));
  }

  // A slice is shown from its start, which in a long clip is far from its middle.
  for (std::size_t slice = 0; slice < shapes.size(); ++slice) {
    const Shape start = shape_of(moment_of(slice, 0));
    const float gap = start.distance_to(shapes[key_slices[keys.nearest[slice].pose]],
                                        start.centroid - shapes[slice].centroid);
    float& error = keys.errors[slice / KeyPoses::slices];
    error = std::max({error, gap, gaps[slice]});
  }
  return keys;
}

}  // namespace zoetrope::vat
