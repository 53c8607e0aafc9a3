// The creature on the hills, steered by keys or sent to a point of the ground.
#pragma once

#include <optional>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/rig/walker.hpp"

#include "editor/document.hpp"

namespace zoetrope::rig::demo {

class Steering {
 public:
  /// It stands at the origin at `start_s`. `scale` is the metres in one of the rig's units.
  Steering(const Document& document, float scale, double start_s);

  /// Catches up with the shell's clock. The keys point as the camera at `yaw_rad` sees them.
  void update(app::Shell& shell, float yaw_rad);

  /// Returns whether it was a tap on the ground. `view` counts from the creature's position.
  bool on_event(const app::Event& event, const scene::View& view, float pixel_ratio);

  /// Stops the creature, and then asks for the state.
  void request(int state);

  /// The same orbit, about the creature where it now is, and clear of the ground.
  scene::Orbit following(scene::Orbit orbit) const;

  void draw_goal(const scene::View& view) const;

  const Walker& walker() const { return *walker_; }
  const scene::Ground& ground() const { return ground_; }

  std::optional<glm::dvec2> goal_m;

 private:
  glm::vec2 wanted_velocity(glm::vec2 keys, float delta_s);

  const Document& document_;
  float scale_;
  scene::Ground ground_;
  std::optional<Walker> walker_;
  unsigned revision_;
  double time_s_;
  float pressed_s_ = 0;       ///< How long the keys have been held.
  float travel_px_ = 0;       ///< Of the pointer, since it went down.
  int waiting_state_ = none;  ///< To be asked for once it stands.
};

}  // namespace zoetrope::rig::demo
