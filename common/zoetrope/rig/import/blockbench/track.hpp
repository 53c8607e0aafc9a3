// One channel of one group in a Blockbench animation, and its value as Blockbench plays it.
#pragma once

#include <array>
#include <memory>

#include "zoetrope/rig/import/blockbench/molang.hpp"
#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig::blockbench {

/// Three numbers, any of which may be a script.
struct DataPoint {
  glm::vec3 numbers{};
  std::array<std::shared_ptr<const molang::Term>, 3> scripts{};
  glm::vec3 factor{1};  ///< From the project's units and signs to the rig's.

  glm::vec3 at(molang::Scope& scope) const;
};

struct Keyframe {
  enum class Interpolation { linear, catmull_rom, bezier, step };

  /// For each axis, from the keyframe.
  struct Handle {
    glm::vec3 time_s{};
    glm::vec3 value{};
  };

  float time_s = 0;
  Interpolation interpolation = Interpolation::linear;
  DataPoint before;  ///< The value as it is reached, and as it is left.
  DataPoint after;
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

  /// Whether a script moves it between its keyframes.
  bool is_scripted() const;

  /// At the scope's time, by the span that `within_s` is in, so that a jump can be seen from either side. As
  /// in Blockbench, the scripts at both ends of a span are evaluated at that time, and then blended.
  glm::vec3 value_at(molang::Scope& scope, float within_s) const;
};

}  // namespace zoetrope::rig::blockbench
