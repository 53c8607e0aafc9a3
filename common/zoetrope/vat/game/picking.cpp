#include "zoetrope/vat/game/picking.hpp"

#include <algorithm>

#include <glm/ext/vector_uint3.hpp>

#include "zoetrope/vat/bake/stance.hpp"
#include "zoetrope/vat/bake/triangle.hpp"
#include "zoetrope/vat/game/playing.hpp"

namespace zoetrope::vat {
namespace {

/// A character whose box the ray enters.
struct Candidate {
  float entry;
  std::size_t character;
  scene::Ray ray;  ///< In the model's space, at the world's scale of distance.
};

/// Negative if it misses.
float entry_into(const anim::Box& box, const scene::Ray& ray) {
  const glm::vec3 a = (box.min - ray.origin) / ray.direction;
  const glm::vec3 b = (box.max - ray.origin) / ray.direction;
  const glm::vec3 nearer = glm::min(a, b);
  const glm::vec3 farther = glm::max(a, b);
  const float entry = std::max({0.0F, nearer.x, nearer.y, nearer.z});
  return entry <= std::min({farther.x, farther.y, farther.z}) ? entry : -1;
}

/// From near to far.
std::vector<Candidate> candidates_of(const Bake& bake, std::span<const Character> characters, double time_s,
                                     const scene::Ray& ray, float margin) {
  const anim::Box all = bake.bounds();
  const float reach = glm::length(glm::max(-all.min, all.max)) + margin;
  std::vector<Candidate> candidates;
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& one = characters[index];
    const float path = one.move_s > 0 ? glm::distance(one.from, one.via) + glm::distance(one.via, one.to) : 0;
    const glm::vec3 aside = glm::cross(one.from - ray.origin, ray.direction);
    const float radius = path + reach * std::abs(one.scale);
    if (glm::dot(aside, aside) > radius * radius || one.scale == 0) continue;

    const glm::mat4 world = one.world_from_model(time_s, bake.forward);
    const glm::mat3 inverse = glm::transpose(glm::mat3(world)) / (one.scale * one.scale);
    const scene::Ray local{inverse * (ray.origin - glm::vec3(world[3])), inverse * ray.direction};
    const float entry =
        entry_into(bake.clips[leading_playback(one, time_s).clip].bounds.grown(glm::vec3(margin)), local);
    if (entry >= 0) candidates.push_back({entry, index, local});
  }
  std::sort(candidates.begin(), candidates.end(),
            [](const Candidate& a, const Candidate& b) { return a.entry < b.entry; });
  return candidates;
}

std::optional<Pick> pick_frames(const Bake& bake, std::span<const Character> characters, double time_s,
                                std::span<const Candidate> candidates) {
  std::optional<Pick> nearest;
  for (const auto& [entry, index, local] : candidates) {
    if (nearest && entry > nearest->distance) break;
    const Character& character = characters[index];
    const MeshFrame& frame =
        bake.frames[bake.frame_at(moment_of(bake, character, character.playing, time_s).time_s)];
    for (const FrameMesh& mesh : frame.meshes) {
      const auto corner = [&](std::size_t i) { return frame.position(mesh.vertices[mesh.indices[i]]); };
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const float distance =
            Triangle{corner(i), corner(i + 1), corner(i + 2)}.distance_along(local.origin, local.direction);
        if (distance >= 0 && (!nearest || distance < nearest->distance)) nearest = {index, distance};
      }
    }
  }
  return nearest;
}

}  // namespace

std::optional<Pick> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                         const scene::Ray& ray) {
  const float close_enough = bake.bounds().diagonal() / 200;
  const std::vector<Candidate> candidates = candidates_of(bake, characters, time_s, ray, 2 * close_enough);
  if (candidates.empty()) return std::nullopt;
  if (!bake.frames.empty()) return pick_frames(bake, characters, time_s, candidates);

  const Level& lod = *std::find_if(bake.levels.rbegin(), bake.levels.rend() - 1,
                                   [&](const Level& one) { return one.error <= close_enough; });
  std::vector<std::uint32_t> vertices;  // Those that the LOD uses, among which `indices` count.
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> numbers(bake.vertices.size());  // From 1.
  std::vector<Wearers> wearers;                              // For each triangle.
  for (const anim::Part& part : lod.parts) {
    wearers.resize(wearers.size() + part.index_count / 3, bake.wearers_of(part));
    for (const std::uint32_t v : std::span(bake.indices).subspan(part.first_index, part.index_count)) {
      if (numbers[v] == 0) {
        vertices.push_back(v);
        numbers[v] = static_cast<std::uint32_t>(vertices.size());
      }
      indices.push_back(numbers[v] - 1);
    }
  }
  std::vector<glm::vec3> points(vertices.size());
  std::vector<unsigned> sides(vertices.size());

  BakedPose pose(bake);
  std::optional<Pick> nearest;
  for (const auto& [entry, index, local] : candidates) {
    if (nearest && entry > nearest->distance) break;
    const Character& character = characters[index];
    pose.set(moment_of(bake, character, leading_playback(character, time_s), time_s));
    // Two planes hold the ray. It misses a triangle whose corners are all on one side of either.
    const glm::vec3 ahead = local.direction;
    const glm::vec3 first = std::abs(ahead.x) > std::abs(ahead.z) ? glm::vec3(-ahead.y, ahead.x, 0)
                                                                  : glm::vec3(0, -ahead.z, ahead.y);
    const glm::vec3 second = glm::cross(ahead, first);
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      points[v] = pose.position(bake.vertices[vertices[v]]);
      const float x = glm::dot(points[v] - local.origin, first);
      const float y = glm::dot(points[v] - local.origin, second);
      sides[v] = unsigned{x < 0} | unsigned{x > 0} << 1U | unsigned{y < 0} << 2U | unsigned{y > 0} << 3U;
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const glm::uvec3 corners(indices[i], indices[i + 1], indices[i + 2]);
      if ((sides[corners.x] & sides[corners.y] & sides[corners.z]) != 0 ||
          (wearers[i / 3] >> character.outfit & 1U) == 0)
        continue;
      const float distance = Triangle{points[corners.x], points[corners.y], points[corners.z]}.distance_along(
          local.origin, ahead);
      if (distance >= 0 && (!nearest || distance < nearest->distance)) nearest = {index, distance};
    }
  }
  return nearest;
}

std::vector<std::size_t> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                              const scene::View& view, const io::Box<2, float>& area_px) {
  const Stance stance(bake);
  const glm::mat4 rows = glm::transpose(view.clip_from_world);
  const glm::vec2 low = 2.0F * area_px.min / view.size_px - 1.0F;
  const glm::vec2 high = 2.0F * area_px.max / view.size_px - 1.0F;
  const std::array planes{rows[0] - low.x * rows[3],  high.x * rows[3] - rows[0], -rows[1] - low.y * rows[3],
                          high.y * rows[3] + rows[1], rows[3] + rows[2],          rows[3] - rows[2]};
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const glm::mat4 world = characters[index].world_from_model(time_s, bake.forward);
    const glm::vec4 feet = world * glm::vec4(stance.feet, 1);
    const glm::vec4 up = world[1] * stance.height;
    glm::vec2 inside(0, 1);  // The stretch of the line that is within the planes so far.
    for (const glm::vec4& plane : planes) {
      const float start = glm::dot(plane, feet);
      const float rise = glm::dot(plane, up);
      if (rise > 0) inside.x = std::max(inside.x, -start / rise);
      if (rise < 0) inside.y = std::min(inside.y, -start / rise);
      if (rise == 0 && start < 0) inside.y = -1;
    }
    if (inside.x <= inside.y && characters[index].scale != 0) found.push_back(index);
  }
  return found;
}

}  // namespace zoetrope::vat
