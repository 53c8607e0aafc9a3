// What a game asks of characters and their clips, on plain data.
#pragma once

#include <optional>

#include "zoetrope/scene/camera.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

Moment moment_of(const Bake& bake, const Character& character, const Playback& playback, double time_s);

/// Starts a new stretch in which the character stands where it is, and its clips go on as they were.
void restart_stretch(const Bake& bake, Character& character, double time_s);

/// The same, but it fades into another clip.
void change_clip(const Bake& bake, Character& character, double time_s, Playback next, float fade_s);

/// As Crowd::ground_speed.
float ground_speed(const Bake& bake, int clip);

struct Pick {
  std::size_t character = 0;
  float distance = 0;
};

/// The nearest character that the ray meets, posed by the clip that has the larger share in it.
std::optional<Pick> pick(const Bake& bake, std::span<const Character> characters, double time_s,
                         const scene::Ray& ray);

}  // namespace zoetrope::vat
