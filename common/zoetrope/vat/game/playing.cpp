#include "zoetrope/vat/game/playing.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake/triangle.hpp"

namespace zoetrope::vat {
namespace {

const Playback& leading_playback(const Character& character, double time_s) {
  return character.share_of_previous(time_s) > 0.5F ? character.previous : character.playing;
}

}  // namespace

Moment moment_of(const Bake& bake, const Character& character, const Playback& playback, double time_s) {
  const BakedClip& clip = bake.clips[playback.clip];
  return {playback.clip, anim::time_in_clip(character.clip_time_s(playback, time_s), clip.duration_s,
                                            clip.loops && !playback.once)};
}

void restart_stretch(const Bake& bake, Character& character, double time_s) {
  if (character.move_s > 0) {
    const glm::mat4 world = character.world_from_model(time_s);
    character.stand(world[3]);
    character.facing_from = character.facing_to = glm::quat_cast(glm::mat3(world) / character.scale);
  }
  if (character.share_of_previous(time_s) == 0) character.fade_s = 0;
  for (Playback* playback : {&character.playing, &character.previous}) {
    // A clip that is over stays beyond its end, so that the end is not passed again.
    const bool loops = bake.clips[playback->clip].loops && !playback->once;
    playback->time_s = loops ? moment_of(bake, character, *playback, time_s).time_s
                             : static_cast<float>(character.clip_time_s(*playback, time_s));
  }
  character.fade_delay_s =
      character.fade_s > 0 ? character.fade_delay_s - static_cast<float>(time_s - character.since_s) : 0;
  character.since_s = time_s;
}

void change_clip(const Bake& bake, Character& character, double time_s, Playback next, float fade_s) {
  restart_stretch(bake, character, time_s);
  character.previous = leading_playback(character, time_s);
  character.playing = next;
  character.fade_delay_s = 0;
  character.fade_s = fade_s;
}

float ground_speed(const Bake& bake, int clip) {
  const BakedClip& rows = bake.clips[clip];
  if (rows.duration_s <= 0) return 0;
  if (glm::length(rows.travel) > rows.bounds.diagonal() / 100)
    return glm::length(rows.travel) / rows.duration_s;

  // The median velocity of the lowest vertex, over the steps in which that is on the ground.
  constexpr int steps = 60;
  const float step_s = rows.duration_s / steps;
  const std::vector<BakedVertex> outline = outline_vertices(bake);
  BakedPose before(bake);
  BakedPose after(bake);
  std::vector<glm::vec3> footfalls;  // A velocity, with the height as its y.
  for (int step = 0; step < steps; ++step) {
    before.set({clip, static_cast<float>(step) * step_s});
    after.set({clip, static_cast<float>(step + 1) * step_s});
    glm::vec3& lowest = footfalls.emplace_back(std::numeric_limits<float>::max());
    for (const BakedVertex& vertex : outline) {
      const glm::vec3 from = before.position(vertex);
      const glm::vec3 to = after.position(vertex);
      if (std::max(from.y, to.y) < lowest.y)
        lowest = {(to.x - from.x) / step_s, std::max(from.y, to.y), (to.z - from.z) / step_s};
    }
  }
  const auto ranked = [&](int axis, std::size_t rank) {
    const auto at = footfalls.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(footfalls.begin(), at, footfalls.end(),
                     [&](glm::vec3 a, glm::vec3 b) { return a[axis] < b[axis]; });
    return (*at)[axis];
  };
  const float highest = ranked(1, steps / 10) + 0.02F * rows.bounds.size().y;
  std::erase_if(footfalls, [&](glm::vec3 footfall) { return footfall.y > highest; });
  const float along_x = ranked(0, footfalls.size() / 2);
  return std::hypot(along_x, ranked(2, footfalls.size() / 2));
}

std::optional<Pick> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                         const scene::Ray& ray) {
  const float close_enough = bake.bounds().diagonal() / 200;
  const Level& lod = *std::find_if(bake.levels.rbegin(), bake.levels.rend() - 1,
                                   [&](const Level& one) { return one.error <= close_enough; });
  BakedPose pose(bake);
  std::optional<Pick> nearest;
  for (std::size_t index = 0; index < characters.size(); ++index) {
    const Character& character = characters[index];
    const Playback& playback = leading_playback(character, time_s);
    const anim::Box& bounds = bake.clips[playback.clip].bounds;
    const glm::mat4 world = character.world_from_model(time_s, bake.forward);
    const glm::vec3 to_centre = glm::vec3(world * glm::vec4(bounds.centre(), 1)) - ray.origin;
    const float along = glm::dot(to_centre, ray.direction);
    const float radius = bounds.diagonal() / 2 * std::abs(character.scale);
    if (glm::distance(to_centre, ray.direction * std::max(along, 0.0F)) > radius ||
        (nearest && along - radius > nearest->distance))
      continue;

    pose.set(moment_of(bake, character, playback, time_s));
    const auto corner = [&](std::size_t i) {
      return glm::vec3(world * glm::vec4(pose.position(bake.vertices[bake.indices[i]]), 1));
    };
    for (const anim::Part& part : lod.parts) {
      for (std::size_t i = part.first_index; i < part.first_index + part.index_count; i += 3) {
        const float distance =
            Triangle{corner(i), corner(i + 1), corner(i + 2)}.distance_along(ray.origin, ray.direction);
        if (distance >= 0 && (!nearest || distance < nearest->distance)) nearest = {index, distance};
      }
    }
  }
  return nearest;
}

}  // namespace zoetrope::vat
