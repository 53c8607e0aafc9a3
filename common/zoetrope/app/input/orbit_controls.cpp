#include "zoetrope/app/input/orbit_controls.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace zoetrope::app {

void OrbitControls::turn(glm::vec2 angles_rad) {
  orbit.yaw_rad -= angles_rad.x;
  orbit.pitch_rad = std::clamp(orbit.pitch_rad + angles_rad.y, lowest_pitch_rad, highest_pitch_rad);
}

void OrbitControls::slide(glm::vec2 share_of_view) {
  const glm::vec2 length = share_of_view * 2.0F * orbit.distance * std::tan(orbit.fov_y_rad / 2);
  const glm::vec3 right(std::cos(orbit.yaw_rad), 0, -std::sin(orbit.yaw_rad));
  const glm::vec3 back(-right.z, 0, right.x);
  const float foreshortening = std::max(std::sin(orbit.pitch_rad), 0.5F);
  orbit.target -= right * length.x + back * length.y / foreshortening;
}

void OrbitControls::zoom(float factor) {
  orbit.distance = std::clamp(orbit.distance / factor, nearest, farthest);
}

void OrbitControls::on_event(const Event& event) {
  constexpr float rad_per_height = 3;
  const glm::vec2 share = event.delta / height_px;
  if (event.kind == Event::Kind::zoom) zoom(event.factor);
  if (event.kind == Event::Kind::drag && !event.modifiers.shift) turn(share * rad_per_height);
  if (event.kind == Event::Kind::pan || (event.kind == Event::Kind::drag && event.modifiers.shift))
    slide(share);
}

void OrbitControls::update(const Shell& shell, const Frame& frame) {
  height_px = static_cast<float>(frame.size.y);
  const auto axis = [&](Key less, Key more) {
    return static_cast<float>(int{shell.key_held(more)} - int{shell.key_held(less)}) * frame.real_delta_s;
  };
  constexpr float rad_per_s = 1.5F;
  if (const glm::vec2 angles(axis(key::right, key::left), axis(key::down, key::up)); angles != glm::vec2(0)) {
    turn(angles * rad_per_s);
  }
  if (const float closer = axis('-', '=') + axis('_', '+'); closer != 0) zoom(std::exp(1.5F * closer));
  slide({axis('d', 'a'), axis('s', 'w')});
}

scene::View OrbitControls::view(const Frame& frame, float near_plane, float far_plane) const {
  const glm::vec2 size = frame.size;
  if (orbit.orthographic) {
    // The bottom of the picture meets the ground well behind the target, and may do so behind the eye.
    const float half_height = orbit.distance * std::tan(orbit.fov_y_rad / 2);
    near_plane =
        std::min(orbit.distance - 3 * half_height / std::tan(std::max(orbit.pitch_rad, 0.05F)), 0.0F);
  }
  return orbit.view(size, near_plane, far_plane, (frame.free_min + frame.free_max - size) / 2.0F);
}

void parse_orbit(const std::string& text, scene::Orbit& orbit) {
  const std::vector<double> numbers = Options::parse_numbers(text, 3);
  if (std::abs(numbers[1]) >= 90 || numbers[2] <= 0) {
    throw UsageError("expected a pitch between -90 and 90 and a distance over 0");
  }
  orbit.yaw_rad = glm::radians(static_cast<float>(numbers[0]));
  orbit.pitch_rad = glm::radians(static_cast<float>(numbers[1]));
  orbit.distance = static_cast<float>(numbers[2]);
}

std::string print_orbit(const scene::Orbit& orbit) {
  return fmt::format("{:g},{:g},{:g}", glm::degrees(orbit.yaw_rad), glm::degrees(orbit.pitch_rad),
                     orbit.distance);
}

void OrbitControls::declare(Options& options, bool of_input) {
  Option& position = options.custom(
      "--orbit YAW,PITCH,DISTANCE", "Where the camera is, in degrees and scene units",
      [this](const std::string& text) {
        parse_orbit(text, orbit);
        asked_orbit = orbit;
      },
      [this] { return print_orbit(orbit); });

  const auto parse_target = [this](const std::string& text) {
    const std::vector<double> numbers = Options::parse_numbers(text, 3);
    asked_target = orbit.target = {numbers[0], numbers[1], numbers[2]};
  };
  Option& target = options.custom("--target X,Y,Z", "What the camera looks at", parse_target, [this] {
    return fmt::format("{:g},{:g},{:g}", orbit.target.x, orbit.target.y, orbit.target.z);
  });
  options.flag("--ortho", orbit.orthographic, "An orthographic camera that frames the same view")
      .shown_as({"Orthographic camera"});
  position.held_in(asked_orbit);
  target.held_in(asked_target);
  if (!of_input) return;
  for (Option* option : {&position, &target}) option->of_input().always_linked();
}

void OrbitControls::heed_options() {
  orbit.target = asked_target.value_or(orbit.target);
  if (!asked_orbit) return;
  orbit.yaw_rad = asked_orbit->yaw_rad;
  orbit.pitch_rad = asked_orbit->pitch_rad;
  orbit.distance = asked_orbit->distance;
}

}  // namespace zoetrope::app
