// What a game asks of characters and their clips, on plain data.
#pragma once

#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

/// Of the two in a crossfade, the one with the larger share.
const Playback& leading_playback(const Character& character, double time_s);

Moment moment_of(const Bake& bake, const Character& character, const Playback& playback, double time_s);

/// Starts a new stretch in which the character stands where it is, and its clips go on as they were.
void restart_stretch(const Bake& bake, Character& character, double time_s);

/// The same, but it fades into another clip.
void change_clip(const Bake& bake, Character& character, double time_s, Playback next, float fade_s);

/// As Crowd::ground_speed.
float ground_speed(const Bake& bake, int clip);

}  // namespace zoetrope::vat
