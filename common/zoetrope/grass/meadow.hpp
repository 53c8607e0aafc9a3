// Sky, terrain and blades in one call, all from one Settings.
#pragma once

#include <memory>

#include "zoetrope/gl/device.hpp"
#include "zoetrope/grass/frame.hpp"
#include "zoetrope/grass/land.hpp"
#include "zoetrope/grass/trail.hpp"

namespace zoetrope::grass {

/// Holds GL objects and nothing else of worth: after a lost context, make another.
class Meadow {
 public:
  explicit Meadow(gl::Device& device);
  ~Meadow();
  Meadow(const Meadow&) = delete;
  Meadow& operator=(const Meadow&) = delete;

  /// Tests and writes depth, and paints every pixel that nothing nearer holds, so clear depth but not colour.
  /// Opaque things may be drawn before or after it; before is faster.
  Drawn draw(const Settings& settings, const Land& land, const Frame& frame);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// scene::Frame::set_uniforms for this meadow, so that a character lit by `light_on(normal,
/// cloud_light(position))` darkens with the ground that it stands on.
void set_light(const gl::Program& program, const Settings& settings, const Frame& frame);

}  // namespace zoetrope::grass
