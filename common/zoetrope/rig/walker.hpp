// Steers a creature over the ground. It turns, picks the gait that suits its speed, tilts with the slope and
// puts its paws down. Only constructing one allocates.
#pragma once

#include <memory>

#include "zoetrope/rig/sampling.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::rig {

class Machine;
class WalkerBody;

class Walker {
 public:
  /// The rig must outlive it, unchanged. Its gaits are the states whose clips loop with a speed. Without any,
  /// it glides, in a state whose name says that it walks, runs, swims or flies.
  explicit Walker(const Rig& rig, float metres_per_unit = 1);
  Walker(Walker&&) noexcept;
  Walker& operator=(Walker&&) noexcept;
  ~Walker();

  glm::dvec2 position_m{};  ///< The world's x and z.
  float heading_rad = 0;    ///< At 0 it faces +z; it grows toward +x.

  /// The velocity to take up and keep, along the world's x and z. Zero stops it.
  void steer(glm::vec2 velocity_m_s);

  /// Asks for a state such as "sit", which lasts until steering starts, stops or changes the gait.
  void request(int state);

  /// `delta_s` is not negative.
  void advance(double delta_s, const scene::Ground& ground);

  const Posture& posture() const;

  /// From the creature's space to the world's, counted from `position_m`: a Stance's `placement` and
  /// `origin_m`.
  const glm::mat4& placement() const;

  /// For inspection. Its header is not installed.
  const Machine& machine() const;

  float speed_m_s() const;

  /// Of its slowest gait, and of its fastest.
  float walk_m_s() const;
  float run_m_s() const;

 private:
  std::unique_ptr<WalkerBody> body_;
};

}  // namespace zoetrope::rig
