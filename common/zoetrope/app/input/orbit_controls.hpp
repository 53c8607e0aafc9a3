// Steers an orbit camera by mouse, wheel, keys and touch.
#pragma once

#include <optional>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::app {

/// For DemoInfo::controls.
#define ZOETROPE_ORBIT_CONTROLS     \
  "Drag, arrow keys\tOrbit\n"       \
  "Wheel, pinch, + and −\tZoom\n" \
  "Right drag, two fingers, W A S D\tMove\n"

/// As "YAW,PITCH,DISTANCE", in degrees. Parsing throws UsageError.
void parse_orbit(const std::string& text, scene::Orbit& orbit);
std::string print_orbit(const scene::Orbit& orbit);

struct OrbitControls {
  scene::Orbit orbit;
  float nearest = 0.1F;
  float farthest = 1000;
  float lowest_pitch_rad = -1.5F;
  float highest_pitch_rad = 1.5F;

  /// Moving slides the target over the ground, as if the ground were dragged.
  void on_event(const Event& event);

  /// Applies the keys that are held.
  void update(const Shell& shell, const Frame& frame);

  /// With the target in the middle of the frame's free part.
  scene::View view(const Frame& frame, float near_plane, float far_plane) const;

  /// Adds --orbit YAW,PITCH,DISTANCE, --target X,Y,Z and --ortho. `of_input` is for a camera that each input
  /// places anew.
  void declare(Options& options, bool of_input);

  /// Puts the camera where those options asked, after a demo has framed a new input.
  void heed_options();

  std::optional<scene::Orbit> asked_orbit{};  ///< Only its angles and its distance count.
  std::optional<glm::vec3> asked_target{};
  float height_px = 720;  ///< Of the last frame, which sets how far a drag turns.

 private:
  void turn(glm::vec2 angles_rad);
  void slide(glm::vec2 share_of_view);
  void zoom(float factor);
};

}  // namespace zoetrope::app
