#include "zoetrope/grass/draw/classic_blades.hpp"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/io/random.hpp"

namespace zoetrope::grass {
ClassicBlades::ClassicBlades(gl::Device& device)
    : device_(device),
      programs_(device, {"grass/classic.vert", "scene/color.frag"}),
      shape_(device, {.contents = io::bytes_of(classic_blade)}),
      positions_(device, {.bytes = sizeof(glm::vec4)}),
      mesh_(device, {.streams = {{shape_, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}},
                                 {positions_, sizeof(glm::vec4), {{1, gl::Scalar::f32, 4}}, true}}}) {}

void ClassicBlades::scatter(int blades, unsigned seed) {
  io::Random random(seed);
  std::vector<glm::vec4> positions(blades);
  for (glm::vec4& position : positions)
    position = {random.uniform(), random.uniform(), random.uniform(), random.uniform()};
  positions_.resize(positions.size() * sizeof(glm::vec4));
  positions_.write(0, io::bytes_of(positions));
  blades_ = blades;
  seed_ = seed;
}

Drawn ClassicBlades::draw(const Field& field, const scene::Terrain& terrain) {
  constexpr double wave_rad_m = 0.6;
  constexpr double wave_rad_s = 2.2;
  const Plants& plants = field.plants;
  const scene::Frame& frame = field.frame;
  const scene::Wind& wind = frame.environment.wind;
  if (blades_ != plants.blades || seed_ != field.options.seed) scatter(plants.blades, field.options.seed);

  const double downwind_m = wind.shift.in_wind_axes(wind.heading_deg, frame.origin_m).x;
  const double phase = std::fmod(downwind_m * wave_rad_m - frame.time_s * wave_rad_s, 2 * std::numbers::pi);
  const gl::Program& program = programs_.prepare(
      frame, {{"SPARSE", !field.ground.grows_everywhere()}, {"GROUND_COLOR", field.takes_ground_color()}});
  terrain.set_uniforms(program, frame, field.turf());
  program.set("u_blade_size", glm::vec2(plants.width_m, plants.height_m));
  program.set("u_corner", glm::vec2(field.centre.x, field.centre.z) - plants.field_m / 2);
  program.set("u_field_size", plants.field_m);
  program.set("u_offset", glm::vec2(glm::mod(frame.origin_m, double{plants.field_m})));
  program.set("u_wave", glm::vec2(wave_rad_m, phase));
  device_.draw({.program = program,
                .mesh = mesh_,
                .state = scene::opaque_state(frame),
                .count = classic_blade.size(),
                .instances = blades_});
  return {.blades = blades_};
}

}  // namespace zoetrope::grass
