#include "errands.hpp"

#include <algorithm>

#include "zoetrope/anim/pose.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/vat/game/playing.hpp"

namespace zoetrope::crowd {
namespace {

constexpr float errand_fade_s = 0.25F;

/// Tries each word in turn, and gives the clip with the shortest name that contains it.
int clip_for(const vat::Bake& bake, std::initializer_list<const char*> words, int otherwise) {
  for (const char* word : words) {
    int best = -1;
    for (int clip = 0; clip < static_cast<int>(bake.clips.size()); ++clip) {
      const std::string& name = bake.clips[clip].name;
      if (io::lower_case(name).find(word) != std::string::npos &&
          (best < 0 || name.size() < bake.clips[best].name.size()))
        best = clip;
    }
    if (best >= 0) return best;
  }
  return otherwise;
}

}  // namespace

Errands::Errands(const vat::Bake& bake, Director& director, const Site& site)
    : bake_(bake),
      director_(director),
      site_(site),
      floor_y_((director.bounds().min.y - site.floor_y) * site.unit_m) {}

glm::vec3 Errands::on_ground(glm::vec3 point) const {
  return {point.x, floor_y_ + (site_.ground.relief_m > 0 ? site_.ground.height_at({point.x, point.z}) : 0),
          point.z};
}

std::optional<glm::vec3> Errands::ground_along(const scene::Ray& ray, float reach) const {
  const auto clearance = [&](float distance) {
    const glm::vec3 point = ray.origin + ray.direction * distance;
    return point.y - on_ground(point).y;
  };
  constexpr int steps = 400;
  float before = 0;
  for (int step = 1; step <= steps; ++step) {
    const float distance = reach * static_cast<float>(step * step) / (steps * steps);
    if (clearance(before) > 0 && clearance(distance) <= 0) {
      const float share = clearance(before) / (clearance(before) - clearance(distance));
      return on_ground(ray.origin + ray.direction * glm::mix(before, distance, share));
    }
    before = distance;
  }
  return std::nullopt;
}

Errands::Errand& Errands::start(std::size_t character, int clip, double time_s) {
  vat::Character& taken = director_.take_over(character);
  if (clip == taken.playing.clip && taken.playing.speed != 0) {
    vat::restart_stretch(bake_, taken, time_s);
  } else {
    vat::change_clip(bake_, taken, time_s, {clip}, errand_fade_s);
  }
  std::erase_if(errands_, [&](const Errand& errand) { return errand.character == character; });
  const glm::vec3 here = on_ground(taken.from);
  return errands_.emplace_back(
      Errand{character, here, here, taken.from.y - here.y, taken.facing_from, taken.facing_from, time_s});
}

void Errands::play(std::size_t character, int clip, double time_s) { start(character, clip, time_s); }

void Errands::topple(std::size_t character, double time_s) {
  vat::Character& taken = director_.take_over(character);
  const float now_s =
      anim::time_in_clip(taken.clip_time_s(taken.playing, time_s), bake_.clips[0].duration_s, false);
  taken.playing = {0, now_s, taken.playing.speed > 0 && now_s > 0 ? -2.0F : 1.0F};
  taken.since_s = time_s;
  std::erase_if(errands_, [&](const Errand& errand) { return errand.character == character; });
  errands_.push_back({character});
}

void Errands::send(std::size_t character, glm::vec3 goal, double time_s) {
  const int clip = clip_for(bake_, {"run", "gallop", "walk", "fly", "flap", "swim"},
                            director_.characters()[character].playing.clip);
  Errand& errand = start(character, clip, time_s);
  const vat::Character& taken = director_.characters()[character];
  const float size = bake_.clips[clip].bounds.diagonal();
  const float stride_speed = vat::ground_speed(bake_, clip) * taken.playing.speed;
  const glm::vec3 way = goal - errand.from;
  errand.to = goal;
  errand.facing_to = glm::angleAxis(std::atan2(way.x, way.z), glm::vec3(0, 1, 0));
  errand.duration_s = std::max(
      glm::length(way) / (taken.scale * (stride_speed > size / 10 ? stride_speed : 2 * size)), errand_fade_s);
}

std::optional<glm::vec3> Errands::goal_of(std::size_t character) const {
  for (const Errand& errand : errands_) {
    if (errand.character == character && errand.duration_s > 0) return errand.to;
  }
  return std::nullopt;
}

void Errands::follow(Errand& errand, double time_s) {
  if (errand.duration_s == 0) return;
  const auto elapsed_s = static_cast<float>(time_s - errand.start_s);
  vat::Character& taken = director_.take_over(errand.character);
  taken.stand(
      on_ground(glm::mix(errand.from, errand.to, std::clamp(elapsed_s / errand.duration_s, 0.0F, 1.0F))) +
      glm::vec3(0, errand.height, 0));
  taken.facing_from = taken.facing_to =
      glm::slerp(errand.facing_from, errand.facing_to, glm::smoothstep(0.0F, errand_fade_s, elapsed_s));
  if (elapsed_s < errand.duration_s) return;
  errand.duration_s = 0;
  const int clip = taken.playing.clip;
  const int resting = clip_for(bake_, {"idle", "stand", "survey", "look"}, clip);
  if (resting != clip) return vat::change_clip(bake_, taken, time_s, {resting}, errand_fade_s);

  // With no clip to rest in, it holds still, unless it needs this one to stay up.
  if (clip == clip_for(bake_, {"fly", "flap", "swim"}, -1)) return;
  vat::restart_stretch(bake_, taken, time_s);
  taken.playing.speed = 0;
}

}  // namespace zoetrope::crowd
