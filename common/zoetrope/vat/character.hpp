// The instance data of one member of a crowd. It describes a stretch of time, so the character moves and
// animates with no further call until the stretch ends.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "zoetrope/anim/model.hpp"

namespace zoetrope::vat {

struct Playback {
  int clip = 0;
  float time_s = 0;  ///< In the clip, at Character::since_s.
  float speed = 1;
  bool once = false;  ///< It holds its last pose, even if the clip loops.
};

struct Character {
  /// When the stretch starts. The GPU keeps it to 1/4096 s, and it may last up to six days.
  double since_s = 0;

  /// It goes along the quadratic Bézier curve from, via, to in `move_s` seconds, turning as it goes, and
  /// stays.
  float move_s = 0;
  glm::vec3 from{};
  glm::vec3 via{};
  glm::vec3 to{};
  glm::quat facing_from{1, 0, 0, 0};  ///< Of a model that has been turned to face +z.
  glm::quat facing_to{1, 0, 0, 0};

  float scale = 1;
  glm::vec3 tint{1};  ///< Multiplies its colour; from 0 to 2.

  /// `previous` gives way to `playing` over `fade_s` seconds, which start `fade_delay_s` after `since_s`.
  Playback playing;
  Playback previous;
  float fade_delay_s = 0;
  float fade_s = 0;

  /// Replaces the hue of the team parts, as far as its alpha says. Linear.
  glm::vec4 team_color{0};

  int outfit = 0;          ///< Of Bake::outfits.
  glm::vec4 highlight{0};  ///< The colour of a ring round its feet, linear; or with an alpha of 0, none.

  /// Stands it at a place, turned about the y axis.
  void stand(glm::vec3 position, float heading_rad = 0);

  // What shaders/crowd/character.glsl computes.
  glm::mat4 world_from_model(double time_s, anim::Forward forward = anim::Forward::plus_z) const;
  float share_of_previous(double time_s) const;
  double clip_time_s(const Playback& playback, double time_s) const {
    return playback.time_s + (time_s - since_s) * playback.speed;
  }
};

/// Characters may be in any order. A crowd of many thousands is culled faster if each run of this many in the
/// list, and of its multiples, is close together in space.
inline constexpr std::size_t cell_size = 16;

}  // namespace zoetrope::vat
