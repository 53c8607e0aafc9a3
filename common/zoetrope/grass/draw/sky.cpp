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
  float weight = 0.4F;
  for (const int cells : {7, 15, 31, 67, 131, 256}) {
    add_noise(thickness, cells, weight, 5);
    weight *= 0.62F;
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

Sky::Shell::Shell(gl::Device& device, gl::ProgramOptions shaders, glm::ivec2 size)
    : cells(size),
      program(device, std::move(shaders)),
      vertices(grid_vertices(device, size)),
      indices(grid_indices(device, size)),
      mesh(device,
           {.streams = {{vertices, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}}}, .indices = &indices}) {}

Sky::Sky(gl::Device& device)
    : device_(device),
      dome_(device, {"grass/sky.vert", "grass/sky.frag"}, {64, 20}),
      mountains_(device, {"grass/mountains.vert", "grass/color.frag"}, {640, 1}),
      clouds_(cloud_texture(device)) {}

void Sky::draw(const Field& field) {
  constexpr double repeats_per_s = 0.0016;
  const glm::dvec2 drift =
      glm::dvec2(along_heading(field.settings.wind_heading_deg)) * (-repeats_per_s * field.frame.time_s);
  draw(field, mountains_, mountain_ranges);
  dome_.program.set("u_clouds", clouds_);
  dome_.program.set("u_cloud_drift", glm::vec2(glm::fract(drift)));
  draw(field, dome_, 1);
}

void Sky::draw(const Field& field, const Shell& shell, int copies) {
  field.set_uniforms(shell.program);
  shell.program.set("u_cells", glm::vec2(shell.cells));
  device_.draw({.program = shell.program,
                .mesh = shell.mesh,
                .state = {.depth = gl::Depth::test_and_write},
                .count = 6 * shell.cells.x * shell.cells.y,
                .instances = copies});
}

}  // namespace zoetrope::grass
