#include "zoetrope/grass/draw/plant_uniforms.hpp"

#include <algorithm>

#include "zoetrope/grass/tiles.hpp"

namespace zoetrope::grass {

PlantUniforms::PlantUniforms(gl::Device& device)
    : pushes_(device, {.width = PushMap::side, .height = PushMap::side, .sampling = gl::smooth}) {}

void PlantUniforms::begin(const Field& field, const scene::Terrain& terrain) {
  constexpr float ahead_m = 12;
  field_ = &field;
  terrain_ = &terrain;
  const scene::Frame& frame = field.frame;
  const Trail* trail = field.options.trail;
  pushed_ = trail != nullptr && trail->marks_at(frame.time_s) > 0;
  if (!pushed_) return;

  // The map lies ahead of a camera on foot, and where a higher one looks.
  glm::vec3 centre = field.centre;
  if (!frame.view.orthographic()) {
    const glm::vec3 sight = frame.view.ray_through(frame.view.size_px / 2.0F).direction;
    centre = frame.view.eye + sight * std::max(ahead_m, field.above_m / std::max(-sight.y, 0.3F));
  }
  trail->paint(push_map_, frame.origin_m + glm::dvec2(centre.x, centre.z), frame.time_s);
  pushes_.write({0, 0, PushMap::side, PushMap::side}, io::bytes_of(push_map_.image.pixels));
}

const gl::Program& PlantUniforms::prepare(scene::Variants& programs) const {
  const Field& field = *field_;
  const gl::Program& program = programs.prepare(
      field.frame,
      {{"SPARSE", !field.ground.grows_everywhere()},
       {"TRAIL", field.options.trail != nullptr},
       {"OVERLAY", field.options.overlay != Overlay::none && field.frame.pass == scene::Pass::color}});
  set_uniforms(program);
  return program;
}

void PlantUniforms::set_uniforms(const gl::Program& program) const {
  constexpr double push_map_m = PushMap::side * PushMap::texel_m;
  const Field& field = *field_;
  terrain_->set_uniforms(program, field.frame, field.turf());
  program.set("u_seed", field.options.seed);
  program.set("u_tile_size", tile_m);
  program.set("u_blade_size", glm::vec2(field.plants.width_m, field.plants.height_m));
  program.set("u_lod_distance", glm::vec2(field.lod_scale, field.lod_offset_m));
  program.set("u_pushes", pushes_);
  program.set("u_pushed", pushed_);
  program.set("u_push_place",
              glm::vec3((field.frame.origin_m - push_map_.corner_m) / push_map_m, 1 / push_map_m));
}

}  // namespace zoetrope::grass
