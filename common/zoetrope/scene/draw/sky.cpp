#include "zoetrope/scene/sky.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include "zoetrope/gl/mesh.hpp"
#include "zoetrope/gl/target.hpp"
#include "zoetrope/scene/draw/grid.hpp"
#include "zoetrope/scene/draw/variants.hpp"
#include "zoetrope/scene/ground.hpp"
#include "zoetrope/scene/noise.hpp"

namespace zoetrope::scene {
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

/// A grid that its vertex shader lays on the sky.
struct SkyGrid {
  SkyGrid(gl::Device& device, glm::ivec2 size, gl::ProgramOptions shaders)
      : cells(size),
        vertices(grid_vertices(device, size)),
        indices(grid_indices(device, size)),
        mesh(device,
             {.streams = {{vertices, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}}}, .indices = &indices}),
        programs(device, std::move(shaders)) {}

  glm::ivec2 cells;
  gl::Buffer vertices;
  gl::Buffer indices;
  gl::Mesh mesh;
  Variants programs;
};

}  // namespace

struct Sky::Parts {
  gl::Device& device;
  SkyGrid dome{device, {64, 20}, {"scene/sky.vert", "scene/sky.frag"}};
  SkyGrid mountains{device, {512, 1}, {"scene/mountains.vert", "scene/color.frag"}};
  SkyGrid sun{device, {1, 1}, {"scene/sun.vert", "scene/sun.frag"}};
  gl::Texture clouds = cloud_texture(device);
};

Sky::Sky(gl::Device& device) : parts_(new Parts{device}) {}
Sky::~Sky() = default;

void Sky::draw(const Frame& frame) {
  constexpr double repeats_per_s = 0.0016;
  if (frame.pass != Pass::color) return;
  Frame seen = frame;
  seen.shadows = nullptr;
  if (const View& view = frame.view; view.orthographic()) {
    // Parallel rays would all see one point of the sky, so it is drawn through an ordinary lens.
    seen.view = make_view(view.view_from_world,
                          glm::perspective(0.75F, view.size_px.x / view.size_px.y, 1.0F, 2.0F), view.size_px);
  }

  const Environment& environment = frame.environment;
  const Wind& wind = environment.wind;
  const glm::dvec2 drift = -repeats_per_s * wind.shift.cloud_travel_s(wind.heading_deg, frame.time_s);
  const auto draw_grid = [&](SkyGrid& grid, const gl::DrawState& state, int copies) {
    const gl::Program& program = grid.programs.prepare(seen, {{"NIGHT", environment.night}});
    program.set("u_clouds", parts_->clouds);
    program.set("u_cloud_drift", glm::vec2(glm::fract(drift)));
    program.set("u_cells", glm::vec2(grid.cells));
    program.set("u_toward_disc",
                environment.night ? environment.toward_moon : environment.lighting.toward_sun);
    parts_->device.draw({.program = program,
                         .mesh = grid.mesh,
                         .state = state,
                         .count = 6 * grid.cells.x * grid.cells.y,
                         .instances = copies});
  };
  draw_grid(parts_->mountains, {.depth = gl::Depth::test_and_write}, mountain_ranges);
  draw_grid(parts_->dome, {.depth = gl::Depth::test}, 1);
  draw_grid(parts_->sun, {.depth = gl::Depth::test, .blend = gl::Blend::premultiplied}, 1);
}

}  // namespace zoetrope::scene
