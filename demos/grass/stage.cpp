#include "stage.hpp"

namespace zoetrope::grass {

Stage::Stage(gl::Device& device, const TerrainMesh* mesh)
    : device_(device), mesh_(mesh), terrain_(device), blades_(device), sky_(device) {
  if (mesh != nullptr) mesh_renderer_.emplace(device, mesh->model());
}

void Stage::draw_ground(const scene::Frame& frame, const scene::Turf& turf) {
  if (mesh_ == nullptr) return terrain_.draw(frame, turf);
  vat::Character still{.scale = mesh_->unit_m(), .playing = {.speed = 0}};
  still.stand({-frame.origin_m.x, 0, -frame.origin_m.y});
  mesh_renderer_->draw(frame, {&still, 1});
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
