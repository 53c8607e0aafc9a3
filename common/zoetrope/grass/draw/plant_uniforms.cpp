#include "zoetrope/grass/draw/plant_uniforms.hpp"

#include <algorithm>

#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

PlantUniforms::PlantUniforms(gl::Device& device) : device_(device), pushes_(device, {.layers = 1}) {}

void PlantUniforms::upload_pushes() {
  constexpr int side = PushMaps::side;
  const std::span<const PushMaps::Level> levels = push_maps_.levels();
  if (!levels.empty() && (pushes_.width() < side || pushes_.layers() < std::ssize(levels))) {
    pushes_ = {
        device_,
        {.width = side, .height = side, .layers = static_cast<int>(levels.size()), .sampling = gl::smooth}};
    push_levels_ = 0;
  }
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (levels[level].life > 0 && (levels[level].changed || level >= push_levels_))
      pushes_.write({0, 0, side, side}, io::bytes_of(levels[level].image.pixels), static_cast<int>(level));
  }
  push_levels_ = levels.size();
}

void PlantUniforms::begin(const Field& field, const scene::Terrain& terrain) {
  constexpr float ahead_m = 8;
  field_ = &field;
  terrain_ = &terrain;
  const scene::Frame& frame = field.frame;
  if (field.options.trail == nullptr) return;

  // The finest map lies ahead of a camera on foot, and where a higher one looks.
  glm::vec3 centre = field.centre;
  if (!frame.view.orthographic()) {
    const glm::vec3 sight = frame.view.forward();
    centre = frame.view.eye + sight * std::max(ahead_m, 0.8F * field.above_m / std::max(-sight.y, 0.3F));
  }
  push_centre_ = {centre.x, centre.z};
  const float reach_m =
      field.reach_m + glm::distance(push_centre_, glm::vec2(field.centre.x, field.centre.z));
  push_maps_.update(*field.options.trail, frame.origin_m + glm::dvec2(push_centre_), reach_m, frame.time_s);
  upload_pushes();
}

const gl::Program& PlantUniforms::prepare(scene::Variants& programs) const {
  const Field& field = *field_;
  const gl::Program& program = programs.prepare(
      field.frame,
      {{"SPARSE", !field.ground.grows_everywhere()},
       {"GROUND_COLOR", field.takes_ground_color()},
       {"TRAIL", field.options.trail != nullptr},
       {"OVERLAY", field.options.overlay != Overlay::none && field.frame.pass == scene::Pass::color}});
  set_uniforms(program);
  return program;
}

void PlantUniforms::set_uniforms(const gl::Program& program) const {
  const Field& field = *field_;
  terrain_->set_uniforms(program, field.frame, field.turf());
  program.set("u_seed", field.options.seed);
  program.set("u_tile_size", tile_m);
  program.set("u_blade_size", glm::vec2(field.plants.width_m, field.plants.height_m));
  program.set("u_lod_distance", glm::vec2(field.lod_scale, field.lod_offset_m));
  program.set("u_pushes", pushes_);
  std::array<glm::vec4, PushMaps::most_levels> places{};
  for (std::size_t level = 0; level < push_levels_; ++level) {
    const PushMaps::Level& map = push_maps_.levels()[level];
    const double side_m = PushMaps::side * PushMaps::texel_m(level);
    places[level] = {(field.frame.origin_m - map.corner_m) / side_m, 1 / side_m, map.life > 0 ? 1 : 0};
  }
  program.set("u_push_places", places);
  program.set("u_push_centre", push_centre_);
  program.set("u_pushed", push_levels_ > 0);
}

}  // namespace zoetrope::grass
