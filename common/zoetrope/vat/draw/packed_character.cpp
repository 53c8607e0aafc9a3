#include "zoetrope/vat/draw/packed_character.hpp"

#include <cmath>
#include <stdexcept>

#include "zoetrope/anim/pose.hpp"

namespace zoetrope::vat {
namespace {

glm::i16vec4 pack_facing(glm::quat facing, const Bake& bake) {
  const glm::quat q = facing * anim::rotation_to_front(bake.forward);
  return glm::ivec4(glm::vec4(q.x, q.y, q.z, q.w) * 32767.0F + 32768.5F) - 32768;
}

}  // namespace

Clock::Clock(double time_s) {
  const double whole = std::floor(time_s * ticks_per_second + 0.5);
  ticks = static_cast<std::uint32_t>(static_cast<std::int64_t>(whole));
  rest_s = static_cast<float>(time_s - whole / ticks_per_second);
}

void Clock::set_uniforms(const gl::Program& program) const {
  program.set("u_now_ticks", ticks);
  program.set("u_now_rest_s", rest_s);
}

PackedCharacter::PackedCharacter(const Character& character, const Bake& bake)
    : start(character.from, character.scale),
      run(2.0F * (character.via - character.from), character.move_s > 0 ? 1 / character.move_s : 0),
      bend(character.from - 2.0F * character.via + character.to,
           character.fade_s > 0 ? 1 / character.fade_s : 0),
      facing_from(pack_facing(character.facing_from, bake)),
      facing_to(pack_facing(glm::dot(character.facing_from, character.facing_to) < 0 ? -character.facing_to
                                                                                     : character.facing_to,
                            bake)),
      tint(glm::clamp(glm::vec4(character.tint, 0) * 127.0F + 0.5F, 0.0F, 255.0F)),
      timing(Clock(character.since_s).ticks, Clock(character.since_s + character.fade_delay_s).ticks, 0),
      team_color(glm::clamp(character.team_color, 0.0F, 1.0F) * 255.0F + 0.5F) {
  if (static_cast<std::size_t>(character.outfit) >= bake.outfit_count())
    throw std::out_of_range("no such outfit");
  tint.a = static_cast<std::uint8_t>(character.outfit);
  const auto pack = [&](const Playback& source, int which) {
    const BakedClip& clip = bake.clips.at(source.clip);
    timing.z |= (source.clip | (source.once ? plays_once : 0)) << (16 * which);
    const float time_s =
        clip.loops && !source.once ? anim::time_in_clip(source.time_s, clip.duration_s, true) : source.time_s;
    return clip.duration_s > 0 ? glm::vec2(time_s, source.speed) / clip.duration_s : glm::vec2(0);
  };
  playback = {pack(character.playing, 0), pack(character.previous, 1)};
}

gl::Stream PackedCharacter::stream(const gl::Buffer& buffer) {
  using gl::Scalar;
  return {buffer,
          sizeof(PackedCharacter),
          {{0, Scalar::f32, 4, offsetof(PackedCharacter, start)},
           {7, Scalar::f32, 4, offsetof(PackedCharacter, run)},
           {8, Scalar::f32, 4, offsetof(PackedCharacter, bend)},
           {9, Scalar::snorm16, 4, offsetof(PackedCharacter, facing_from)},
           {10, Scalar::snorm16, 4, offsetof(PackedCharacter, facing_to)},
           {11, Scalar::f32, 4, offsetof(PackedCharacter, playback)},
           {12, Scalar::unorm8, 4, offsetof(PackedCharacter, tint)},
           {13, Scalar::u32, 3, offsetof(PackedCharacter, timing)},
           {14, Scalar::unorm8, 4, offsetof(PackedCharacter, team_color)}}};
}

float PackedCharacter::phase(int which, Clock now, const Bake& bake) const {
  const float cycles = playback[2 * which] + now.seconds_since(timing.x) * playback[2 * which + 1];
  const bool loops = bake.clips[clip(which)].loops && (timing.z >> (16 * which) & plays_once) == 0;
  // In this order, max() turns what is not a number into 0.
  return std::min(std::max(0.0F, loops ? glm::fract(cycles) : cycles), 1.0F);
}

}  // namespace zoetrope::vat
