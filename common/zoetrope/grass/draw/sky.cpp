#include "zoetrope/grass/draw/sky.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/grass/draw/grid.hpp"
#include "zoetrope/grass/noise.hpp"

namespace zoetrope::grass {
namespace {

constexpr int cloud_side = 512;
constexpr int mountain_ranges = 3;

/// Red is the clouds' thickness; green and blue are its slope, from which their lit sides follow.
gl::Texture cloud_texture(gl::Device& device) {
  Map thickness(cloud_side, cloud_side);
  float weight = 0.36F;
  for (const int cells : {9, 19, 41, 83, 167, 331}) {
    add_noise(thickness, cells, weight, 5);
    weight *= 0.66F;
  }
  const Layer layer{thickness, {1, 1}, false};
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(128 + 255 * value, 0.0F, 255.0F));
  };
  io::Image image(cloud_side, cloud_side);
  for (int y = 0; y < cloud_side; ++y) {
    for (int x = 0; x < cloud_side; ++x) {
      image.at(x, y) = {byte(1.8F * (thickness.at(x, y) - 0.5F)),
                        byte(2.5F * (layer.texel(x + 4, y) - layer.texel(x - 4, y))),
                        byte(2.5F * (layer.texel(x, y + 4) - layer.texel(x, y - 4))), 255};
    }
  }
  return {device,
          {.width = cloud_side,
           .height = cloud_side,
           .sampling = gl::smooth_repeat,
           .contents = io::bytes_of(image.pixels)}};
}

}  // namespace

Sky::Shell::Shell(gl::Device& device, glm::ivec2 size)
    : cells(size),

      vertices(grid_vertices(device, size)),
      indices(grid_indices(device, size)),
      mesh(device,
           {.streams = {{vertices, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}}}, .indices = &indices}) {}

Sky::Sky(gl::Device& device)
    : device_(device),
      dome_(device, {64, 20}),
      mountains_(device, {512, 1}),
      sun_(device, {1, 1}),
      clouds_(cloud_texture(device)) {}

void Sky::draw(const Field& field) {
  constexpr double repeats_per_s = 0.0016;
  const glm::dvec2 drift = -repeats_per_s * field.frame.wind_shift.cloud_travel_s(
                                                field.settings.wind_heading_deg, field.frame.time_s);
  const auto draw_shell = [&](Shader shader, const Shell& shell, const gl::DrawState& state, int copies) {
    const gl::Program& program = field.program(shader);
    program.set("u_clouds", clouds_);
    program.set("u_cloud_drift", glm::vec2(glm::fract(drift)));
    program.set("u_cells", glm::vec2(shell.cells));
    device_.draw({.program = program,
                  .mesh = shell.mesh,
                  .state = state,
                  .count = 6 * shell.cells.x * shell.cells.y,
                  .instances = copies});
  };
  draw_shell(Shader::mountains, mountains_, {.depth = gl::Depth::test_and_write}, mountain_ranges);
  draw_shell(Shader::sky, dome_, {.depth = gl::Depth::test}, 1);
  draw_shell(Shader::sun, sun_, {.depth = gl::Depth::test, .blend = gl::Blend::premultiplied}, 1);
}

}  // namespace zoetrope::grass
