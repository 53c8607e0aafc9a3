#include "zoetrope/grass/draw/classic_blades.hpp"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "zoetrope/io/random.hpp"

namespace zoetrope::grass {
namespace {

/// Five triangles: x is the side of the blade, and y runs from its root to its tip.
constexpr std::array<glm::vec2, 15> blade{{{-1, 0},
                                           {1, 0},
                                           {-1, 0.4F},
                                           {1, 0},
                                           {1, 0.4F},
                                           {-1, 0.4F},
                                           {-1, 0.4F},
                                           {1, 0.4F},
                                           {-1, 0.75F},
                                           {1, 0.4F},
                                           {1, 0.75F},
                                           {-1, 0.75F},
                                           {-1, 0.75F},
                                           {1, 0.75F},
                                           {0, 1}}};

}  // namespace

ClassicBlades::ClassicBlades(gl::Device& device)
    : device_(device),

      shape_(device, {.contents = io::bytes_of(blade)}),
      positions_(device, {.bytes = sizeof(glm::vec4)}),
      mesh_(device, {.streams = {{shape_, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}},
                                 {positions_, sizeof(glm::vec4), {{1, gl::Scalar::f32, 4}}, true}}}) {}

void ClassicBlades::sow(int blades, unsigned seed) {
  io::Random random(seed);
  std::vector<glm::vec4> positions(blades);
  for (glm::vec4& position : positions)
    position = {random.uniform(), random.uniform(), random.uniform(), random.uniform()};
  positions_.resize(positions.size() * sizeof(glm::vec4));
  positions_.write(0, io::bytes_of(positions));
  blades_ = blades;
  seed_ = seed;
}

Drawn ClassicBlades::draw(const Field& field) {
  constexpr double wave_rad_m = 0.6;
  constexpr double wave_rad_s = 2.2;
  const Settings& settings = field.settings;
  const Frame& frame = field.frame;
  if (blades_ != settings.blades || seed_ != frame.seed) sow(settings.blades, frame.seed);

  const double downwind_m = frame.wind_shift.in_wind_axes(settings.wind_heading_deg, frame.scroll_m).x;
  const double phase = std::fmod(downwind_m * wave_rad_m - frame.time_s * wave_rad_s, 2 * std::numbers::pi);
  const gl::Program& program = field.program(Shader::classic);
  program.set("u_field_size", settings.field_m);
  program.set("u_offset", glm::vec2(glm::mod(frame.scroll_m, double{settings.field_m})));
  program.set("u_wave", glm::vec2(wave_rad_m, phase));
  device_.draw({.program = program,
                .mesh = mesh_,
                .state = {.depth = gl::Depth::test_and_write},
                .count = blade.size(),
                .instances = blades_});
  return {.blades = blades_};
}

}  // namespace zoetrope::grass
