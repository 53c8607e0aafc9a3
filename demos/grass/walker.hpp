// The camera: it orbits a point that follows the ground, and travels by scrolling the world.
#pragma once

#include "zoetrope/app/input/orbit_controls.hpp"
#include "zoetrope/grass/settings.hpp"
#include "zoetrope/scene/ground.hpp"

#include "viewpoint.hpp"

namespace zoetrope::grass {

class Walker {
 public:
  Walker();

  /// Adds --position, --fov and those of app::OrbitControls.
  void declare(app::Options& options);

  void on_event(const app::Event& event) { controls_.on_event(event); }
  void update(const app::Shell& shell, const app::Frame& frame, glm::vec2 velocity_m_s,
              const scene::Ground& ground);

  void move_by(glm::dvec2 step_m) { base_m_ += step_m; }
  /// The next update heeds --position as the first did.
  void start_again() { started_ = false; }

  void go_home();

  /// As at the start, before any option.
  void start_from_home();

  /// Whether it is where scrolling alone has taken it from its home, and whether it looks as it did there.
  bool has_home_course() const { return base_m_ == home_.position_m && base_time_s_ == 0; }
  bool has_home_orbit() const;

  /// Goes there too, unless --position or --orbit has yet to take effect.
  void set_home(const Viewpoint& home);

  /// Keeps it, and its home, on the same spots of a ground that has been scaled.
  void scale_places(double factor);

  /// The controls for the lens.
  void panel(const app::Options& options);

  /// The world's x and z under the point that is orbited.
  glm::dvec2 position_m() const { return base_m_ + velocity_m_s_ * (time_s_ - base_time_s_); }

  /// Its target's y counts from the ground.
  const scene::Orbit& orbit() const { return controls_.orbit; }
  static scene::Orbit home_orbit();

  /// The view from `orbit`, lifted where the eye would be in the ground.
  scene::View view(const scene::Orbit& orbit, const app::Frame& frame, const Settings& settings,
                   const scene::Ground& ground) const;

 private:
  app::OrbitControls controls_;
  float fov_deg_;
  Viewpoint home_;
  glm::dvec2 base_m_{};
  double base_time_s_ = 0;
  double time_s_ = 0;
  glm::dvec2 velocity_m_s_{};
  bool placed_ = false;  ///< --position was given, and holds for the first frame's time.
  bool started_ = false;
};

}  // namespace zoetrope::grass
