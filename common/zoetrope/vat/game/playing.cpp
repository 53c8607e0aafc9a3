#include "zoetrope/vat/game/playing.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"

namespace zoetrope::vat {

const Playback& leading_playback(const Character& character, double time_s) {
  return character.share_of_previous(time_s) > 0.5F ? character.previous : character.playing;
}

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

}  // namespace zoetrope::vat
