#include "stage.hpp"

namespace zoetrope::grass {

Stage::Stage(gl::Device& device, const TerrainMesh* mesh)
    : device_(device),
      terrain_(mesh != nullptr ? landscape_.emplace(device, mesh->land()).terrain() : hills_.emplace(device)),
      blades_(device),
      sky_(device) {}

void Stage::draw_ground(const scene::Frame& frame, const scene::Turf& turf) {
  landscape_ ? landscape_->draw(frame) : terrain_.draw(frame, turf);
}

Drawn Stage::draw(scene::Frame frame, const Subject& subject) {
  terrain_.set_ground(subject.ground);
  scene::Turf turf = turf_under(frame, subject.ground, subject.settings, subject.options);
  if (!subject.grass) turf.cover = 0;

  if (subject.shadows) {
    if (!shadows_) shadows_.emplace(device_).to_m = 400;
    shadows_->draw(frame, [&](const scene::Frame& pass) { draw_ground(pass, turf); });
    frame.shadows = &*shadows_;
  } else {
    shadows_.reset();
  }

  const gl::Pass pass(device_, {.clear_depth = true});
  const Drawn drawn =
      subject.grass ? blades_.draw(frame, terrain_, subject.settings, subject.options) : Drawn();
  draw_ground(frame, turf);
  sky_.draw(frame);
  return drawn;
}

}  // namespace zoetrope::grass
