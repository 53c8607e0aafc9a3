#include "walker.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/grass/frame.hpp"

namespace zoetrope::grass {

scene::Orbit Walker::home_orbit() {
  return {.target = {0, 1.45F, 0}, .distance = 5, .pitch_rad = 0.1F, .fov_y_rad = 0.75F};
}

Walker::Walker()
    : controls_{.orbit = home_orbit(), .nearest = 1.5F, .farthest = 90, .lowest_pitch_rad = -0.2F} {}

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
  controls_.declare(options, false);
}

void Walker::update(const app::Shell& shell, const app::Frame& frame, glm::vec2 velocity_m_s) {
  if (!started_ && placed_) base_time_s_ = frame.time_s;
  if (started_ && glm::dvec2(velocity_m_s) != velocity_m_s_) {
    base_m_ = position_m();
    base_time_s_ = time_s_;
  }
  started_ = true;
  velocity_m_s_ = velocity_m_s;
  time_s_ = frame.time_s;

  // Moves go into the double-precision position, so the camera itself never leaves the origin.
  controls_.update(shell, frame);
  glm::vec3& target = controls_.orbit.target;
  move_by({target.x, target.z});
  target.x = target.z = 0;
}

void Walker::go_home() {
  move_by(-position_m());
  controls_.orbit = home_orbit();
}

scene::View Walker::view(const scene::Orbit& orbit, const app::Frame& frame, const Settings& settings,
                         const Land& land) const {
  app::OrbitControls placed{.orbit = orbit};
  placed.orbit.target.y += land.height_at(settings, position_m());
  const glm::vec3 eye = placed.orbit.eye();
  const float lowest =
      land.height_at(settings, position_m() + glm::dvec2(eye.x, eye.z)) + 0.3F + 1.5F * settings.height_m;
  placed.orbit.target.y += std::max(lowest - eye.y, 0.0F);
  return placed.view(frame, near_plane_m, far_plane_m);
}

}  // namespace zoetrope::grass
