#include "zoetrope/scene/light.hpp"

namespace zoetrope::scene {

void set_scene(const gl::Program& program, const View& view, const Lighting& lighting) {
  program.set("u_clip_from_world", view.clip_from_world);
  program.set("u_eye", view.eye);
  program.set("u_toward_sun", lighting.toward_sun);
  program.set("u_sun", lighting.sun);
  program.set("u_from_above", lighting.from_above);
  program.set("u_from_below", lighting.from_below);
  program.set("u_zenith", lighting.zenith);
  program.set("u_horizon", lighting.horizon);
  program.set("u_haze_density", 1 / lighting.haze_distance);
}

}  // namespace zoetrope::scene
