#include "walker.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "zoetrope/app/ui/setting.hpp"

namespace zoetrope::grass {

scene::Orbit Walker::home_orbit() {
  return {.target = {0, 1.45F, 0}, .distance = 5, .pitch_rad = 0.1F, .fov_y_rad = 0.75F};
}

Walker::Walker()
    : controls_{.orbit = home_orbit(), .nearest = 1.5F, .farthest = 250, .lowest_pitch_rad = -0.2F},
      fov_deg_(glm::degrees(home_orbit().fov_y_rad)) {}

void Walker::declare(app::Options& options) {
  const auto parse = [this](const std::string& text) {
    constexpr double farthest_m = 1e9;
    const std::vector<double> numbers = app::Options::parse_numbers(text, 2);
    if (std::max(std::abs(numbers[0]), std::abs(numbers[1])) > farthest_m) {
      throw app::UsageError(fmt::format("expected numbers from {} to {}", -farthest_m, farthest_m));
    }
    base_m_ = {numbers[0], numbers[1]};
    placed_ = true;
  };
  options
      .custom("--position X,Z", "Where in the world the camera is at --time, in metres", parse,
              [this] { return fmt::format("{:.3f},{:.3f}", position_m().x, position_m().y); })
      .always_linked();
  options.number("--fov DEGREES", fov_deg_, 2, 100, "The camera's field of view, from bottom to top")
      .shown_as({.label = "Field of view", .format = "%.0f°", .logarithmic = true});
  controls_.declare(options, false);
}

void Walker::panel(const app::Options& options) {
  app::ui::setting(options, fov_deg_);
  app::ui::setting(options, controls_.orbit.orthographic);
}

void Walker::update(const app::Shell& shell, const app::Frame& frame, glm::vec2 velocity_m_s,
                    const scene::Ground& ground) {
  if (!started_ && placed_) base_time_s_ = frame.time_s;
  if (started_ && glm::dvec2(velocity_m_s) != velocity_m_s_) {
    base_m_ = position_m();
    base_time_s_ = time_s_;
  }
  started_ = true;
  velocity_m_s_ = velocity_m_s;
  time_s_ = frame.time_s;

  // Moves go into the double-precision position, so the camera itself never leaves the origin.
  controls_.orbit.fov_y_rad = glm::radians(fov_deg_);
  controls_.update(shell, frame);
  glm::vec3& target = controls_.orbit.target;
  move_by({target.x, target.z});
  target.x = target.z = 0;
  const glm::vec4 sides = ground.extent(position_m());
  move_by(glm::clamp(glm::vec2(0), {sides.x, sides.y}, {sides.z, sides.w}));
}

void Walker::go_home() {
  move_by(home_.position_m - position_m());
  const bool orthographic = controls_.orbit.orthographic;
  controls_.orbit = home_orbit();
  controls_.orbit.yaw_rad = home_.yaw_rad;
  controls_.orbit.orthographic = orthographic;
}

void Walker::start_from_home() {
  go_home();
  base_m_ = home_.position_m;
  base_time_s_ = 0;
  started_ = placed_ = false;
}

bool Walker::has_home_orbit() const {
  const scene::Orbit& now = controls_.orbit;
  return now.yaw_rad == home_.yaw_rad && now.pitch_rad == home_orbit().pitch_rad &&
         now.distance == home_orbit().distance;
}

void Walker::scale_places(double factor) {
  home_.position_m *= factor;
  move_by(position_m() * (factor - 1));
}

void Walker::set_home(const Viewpoint& home) {
  home_ = home;
  if (!started_ && placed_) return;
  move_by(home_.position_m - position_m());
  if (started_ || !controls_.asked_orbit) controls_.orbit.yaw_rad = home_.yaw_rad;
}

scene::View Walker::view(const scene::Orbit& orbit, const app::Frame& frame, const Settings& settings,
                         const scene::Ground& ground) const {
  app::OrbitControls placed{.orbit = orbit};
  placed.orbit.fov_y_rad = controls_.orbit.fov_y_rad;
  placed.orbit.orthographic = controls_.orbit.orthographic;
  placed.orbit.target.y += ground.height_at(position_m());
  const glm::vec3 eye = placed.orbit.eye();
  const float lowest =
      ground.height_at(position_m() + glm::dvec2(eye.x, eye.z)) + 0.3F + 1.5F * settings.height_m;
  placed.orbit.target.y += std::max(lowest - eye.y, 0.0F);
  constexpr float near_plane_m = 0.1F;
  constexpr float far_plane_m = 900;  // The ground has faded into the haze by then.
  const auto whole_m =
      static_cast<float>(ground.edge == scene::Ground::Edge::end ? glm::length(ground.size_m) : 0);
  return placed.view(frame, std::max(near_plane_m, orbit.distance / 100),
                     std::max(far_plane_m, whole_m + ground.relief_m + orbit.distance));
}

}  // namespace zoetrope::grass
