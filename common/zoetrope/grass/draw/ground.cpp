#include "zoetrope/grass/draw/ground.hpp"

#include <algorithm>

#include "zoetrope/grass/draw/grid.hpp"

namespace zoetrope::grass {
namespace {

constexpr glm::ivec2 cells{6, 6};
constexpr std::size_t most_patches = 1024;

/// How far the blades shade the ground, from 0 to 1. Seen from outside a frozen view, most of it is bare.
float cover_of(const Field& field) {
  const Settings& settings = field.settings;
  if (!field.frame.grass || field.frame.chooser().eye != field.frame.view.eye) return 0;
  return std::min(std::sqrt(settings.blades_per_m2() * settings.width_m * settings.height_m), 1.0F);
}

}  // namespace

Ground::Ground(gl::Device& device)
    : device_(device),

      vertices_(grid_vertices(device, cells)),
      indices_(grid_indices(device, cells)),
      instances_(device, {.bytes = most_patches * sizeof(Patch), .dynamic = true}),
      mesh_(device, {.streams = {{vertices_, sizeof(glm::vec2), {{0, gl::Scalar::f32, 2}}},
                                 {instances_, sizeof(Patch), {{1, gl::Scalar::f32, 3}}, true}},
                     .indices = &indices_}) {
  patches_.reserve(most_patches);
}

void Ground::draw(const Field& field) {
  choose_patches(field.settings, field.land, field.frame, patches_);

  // Ground that shows only in dark gaps between blades is shaded for each vertex.
  const Frame& frame = field.frame;
  const float cover = cover_of(field);
  const bool evenly_covered = cover == 1 && frame.shadow == nullptr && !field.land.has_densities();
  const auto is_covered = [&](const Patch& patch) {
    const glm::vec2 middle = patch.corner_m + patch.size_m / 2;
    const float y = field.land.height_at(field.settings, frame.scroll_m + glm::dvec2(middle));
    const float farthest = glm::distance(frame.chooser().eye, {middle.x, y, middle.y}) + 0.7F * patch.size_m;
    return evenly_covered && farthest < 0.55F * field.reach_m();
  };
  const auto covered =
      static_cast<int>(std::partition(patches_.begin(), patches_.end(), is_covered) - patches_.begin());
  instances_.replace(io::bytes_of(patches_));

  const auto draw_patches = [&](Shader shader, int first, int count) {
    if (count == 0) return;
    const gl::Program& program = field.program(shader);
    program.set("u_cells", static_cast<float>(cells.x));
    program.set("u_cover", cover);
    device_.draw({.program = program,
                  .mesh = mesh_,
                  .state = {.depth = gl::Depth::test_and_write, .cull = gl::Cull::back},
                  .count = 6 * cells.x * cells.y,
                  .first_instance = first,
                  .instances = count});
  };
  draw_patches(Shader::covered_ground, 0, covered);
  draw_patches(Shader::open_ground, covered, static_cast<int>(patches_.size()) - covered);
}

}  // namespace zoetrope::grass
