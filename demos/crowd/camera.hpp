// Where the crowd demo puts its camera.
#pragma once

#include <algorithm>

#include "zoetrope/app/input/orbit_controls.hpp"

#include "cast.hpp"

namespace zoetrope::crowd {

/// A camera in front of a gap in the first row, a little above the characters' heads.
scene::Orbit close_up(const Cast& cast, const app::Frame& frame);

/// An orbit in the model's units, brought to metres and clear of the ground.
scene::Orbit placed_orbit(const Cast& cast, scene::Orbit orbit);

scene::View view_of(const Cast& cast, const app::Frame& frame, const scene::Orbit& unplaced);

class Camera {
 public:
  /// `unless_moved` keeps what the user has done to the camera, and `as_asked` heeds --orbit and --target.
  enum class Reframe { no, unless_moved, yes, as_asked };

  /// At the next update. Of several, the strongest counts.
  void reframe(Reframe how) { reframe_ = std::max(reframe_, how); }

  void update(const app::Shell& shell, const Cast& cast, const app::Frame& frame);

  app::OrbitControls controls;
  bool wants_overview = false;

 private:
  void frame_cast(const Cast& cast, const app::Frame& frame, Reframe how);

  Reframe reframe_ = Reframe::no;
  scene::Orbit framed_;  ///< Where it was last put.
};

}  // namespace zoetrope::crowd
