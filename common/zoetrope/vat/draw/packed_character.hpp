// A Character as the renderer keeps it, and as shaders/crowd/character.glsl reads it.
#pragma once

#include <glm/ext/vector_int4_sized.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/program.hpp"
#include "zoetrope/vat/bake.hpp"
#include "zoetrope/vat/character.hpp"

namespace zoetrope::vat {

/// Time as a count of ticks that wraps, so that differences are exact however late it is.
struct Clock {
  static constexpr float ticks_per_second = 4096;

  explicit Clock(double time_s);
  float seconds_since(std::uint32_t then) const {
    return static_cast<float>(static_cast<std::int32_t>(ticks - then)) / ticks_per_second + rest_s;
  }
  void set_uniforms(const gl::Program& program) const;

  std::uint32_t ticks;
  float rest_s;
};

struct PackedCharacter {
  /// In the 16 bits of a clip's number.
  static constexpr std::uint32_t plays_once = 0x8000;

  glm::vec4 start{};  ///< Position and scale. A scale of 0 marks an empty slot.
  glm::vec4 run{};    ///< The path's linear term, and paths a second.
  glm::vec4 bend{};   ///< Its square term, and fades a second.
  glm::i16vec4 facing_from{};
  glm::i16vec4 facing_to{};
  glm::vec4 playback{};  ///< Phase and cycles a second, for the playing clip and the previous one.
  glm::u8vec4 tint{};    ///< Its alpha is the outfit.
  glm::uvec3 timing{};   ///< When it starts and when its fade does, in ticks, and both clips.
  glm::u8vec4 team_color{};

  PackedCharacter() = default;
  /// Throws std::out_of_range for a clip or an outfit that the bake lacks.
  PackedCharacter(const Character& character, const Bake& bake);

  /// With one character to a vertex.
  static gl::Stream stream(const gl::Buffer& buffer);

  int outfit() const { return tint.a; }
  float scale() const { return start.w; }

  /// From 0 to 1 along its path.
  float along(Clock now) const { return glm::clamp(now.seconds_since(timing.x) * run.w, 0.0F, 1.0F); }
  glm::vec3 position(float along) const { return start + along * (run + along * bend); }
  glm::quat facing(float along) const {
    const glm::vec4 q = glm::normalize(glm::mix(glm::vec4(facing_from), glm::vec4(facing_to), along));
    return {q.w, q.x, q.y, q.z};
  }

  bool fades() const { return bend.w > 0; }
  float share_of_previous(Clock now) const {
    return fades() ? 1 - glm::smoothstep(0.0F, 1.0F, now.seconds_since(timing.y) * bend.w) : 0;
  }

  /// `which` is 0 for the playing clip and 1 for the previous one.
  int clip(int which) const { return static_cast<int>(timing.z >> (16 * which) & (plays_once - 1)); }
  /// From 0 to 1 through that clip.
  float phase(int which, Clock now, const Bake& bake) const;
};

}  // namespace zoetrope::vat
