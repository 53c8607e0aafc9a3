// From a clip and a time to a posture: blending keys, then adding the procedural layers. Nothing allocates.
#pragma once

#include <span>

#include <glm/mat4x4.hpp>

#include "zoetrope/rig/rig.hpp"

namespace zoetrope::rig {

enum class Blending { linear, curves };

/// A pose with the layers on top: all that is needed to place every part.
struct Posture {
  Pose pose;
  std::vector<float> lifts;  ///< What the bob adds to each pivot's y.
  float eyes_open = 1;

  Posture() = default;
  explicit Posture(const Rig& rig) : pose(rig.rest_pose()), lifts(rig.parts.size()) {
    pose.translations.reserve(rig.parts.size());
    pose.scales.reserve(rig.parts.size());
  }
};

/// Wrapped if the clip loops, held at its ends if not.
float time_in(const Clip& clip, double time_s);

/// The last key at or before a time within the clip, or `none`.
int key_before(const Clip& clip, float time_s);

/// The keys alone, at a time within the clip. Angles blend as numbers, so 0 to 360 is a whole turn.
void sample_keys(const Clip& clip, float time_s, Blending blending, Pose& pose);

/// Adds the bob, waves and blinks to a posture whose pose has just been sampled.
void add_layers(const Rig& rig, const Clip& clip, float time_s, Posture& posture);

/// sample_keys, then add_layers.
void sample(const Rig& rig, const Clip& clip, float time_s, Blending blending, Posture& posture);

/// Moves `posture` a share of the way to `other`, each angle by the shorter way round. `turns`, with an
/// entry for each part that starts at zero, remembers which way that was, so that a fade between moving poses
/// does not change sides half way.
void fade(Posture& posture, const Posture& other, float share, std::span<glm::vec3> turns = {});

inline constexpr float blink_s = 0.22F;

/// From each part's space to the creature's, with one product a part. `world` has an entry for each.
void compose(const Rig& rig, const Posture& posture, std::span<glm::mat4> world);

}  // namespace zoetrope::rig
