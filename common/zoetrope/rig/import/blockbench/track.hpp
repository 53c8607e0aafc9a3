// One channel of one group in a Blockbench animation, and its value as Blockbench plays it.
#pragma once

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::blockbench {

struct Keyframe {
  enum class Interpolation { linear, catmull_rom, bezier, step };

  /// For each axis, from the keyframe.
  struct Handle {
    glm::vec3 time_s{};
    glm::vec3 value{};
  };

  float time_s = 0;
  Interpolation interpolation = Interpolation::linear;
  glm::vec3 before{};  ///< The value as it is reached, and as it is left.
  glm::vec3 after{};
  bool is_split = false;  ///< It has those two values, even if they are equal.
  Handle left;
  Handle right;
};

struct Track {
  enum class Channel { rotation, position, scale };

  int part = 0;
  Channel channel = Channel::rotation;
  std::vector<Keyframe> keyframes;  ///< At least one, at rising times.
  bool loops = false;
  bool slerps = false;
  glm::vec3 rest_deg{};  ///< The group's, which a slerp needs.

  /// By the span that `within_s` is in, so that a jump can be seen from either side.
  glm::vec3 value_at(float time_s, float within_s) const;
};

}  // namespace zoetrope::rig::blockbench
