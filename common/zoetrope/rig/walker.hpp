// Steers a creature over the ground. It turns, picks the gait that suits its speed, tilts with the slope and
// puts its paws down. Only constructing one allocates.
#pragma once

#include "zoetrope/rig/legs.hpp"
#include "zoetrope/rig/machine.hpp"
#include "zoetrope/scene/ground.hpp"

namespace zoetrope::rig {

class Walker {
 public:
  /// The rig must outlive it, unchanged. Its gaits are the states whose clips loop with a speed. Without any,
  /// it glides, in a state whose name says that it walks, runs, swims or flies.
  explicit Walker(const Rig& rig, float metres_per_unit = 1);

  glm::dvec2 position_m{};  ///< The world's x and z.
  float heading_rad = 0;    ///< At 0 it faces +z; it grows toward +x.

  /// The velocity to take up and keep, along the world's x and z. Zero stops it.
  void steer(glm::vec2 velocity_m_s) { wanted_m_s_ = velocity_m_s; }

  /// Asks for a state such as "sit", which lasts until steering starts, stops or changes the gait.
  void request(int state) { machine_.request(state); }

  /// `delta_s` is not negative.
  void advance(double delta_s, const scene::Ground& ground);

  const Posture& posture() const { return posture_; }

  /// From the creature's space to the world's, counted from `position_m`: Look's `placement` and `origin_m`.
  const glm::mat4& placement() const { return placement_; }

  const Machine& machine() const { return machine_; }
  float speed_m_s() const { return speed_m_s_; }

  /// Of its slowest gait, and of its fastest.
  float walk_m_s() const { return gaits_.front().speed_m_s; }
  float run_m_s() const { return gaits_.back().speed_m_s; }

 private:
  struct Pace {
    int state = 0;
    float speed_m_s = 0;
  };

  void turn_and_accelerate(float delta_s);
  void choose_gait();
  void place(const scene::Ground& ground);
  void put_paws_down(const scene::Ground& ground);

  const Rig& rig_;
  float metres_per_unit_;
  float footprint_m_;  ///< The radius over which it feels the slope.
  std::vector<Leg> legs_;
  std::vector<Pace> gaits_;  ///< Slowest first; never empty.
  int standing_;
  TunedMachine machine_;

  glm::vec2 wanted_m_s_{};
  float speed_m_s_ = 0;
  int gait_ = none;
  Posture posture_;
  glm::mat4 placement_{1};
  std::vector<glm::mat4> world_;
  std::vector<Footing> footings_;
};

}  // namespace zoetrope::rig
