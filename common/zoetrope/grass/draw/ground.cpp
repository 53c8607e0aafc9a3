#include "zoetrope/grass/draw/ground.hpp"

#include "zoetrope/grass/draw/grid.hpp"

namespace zoetrope::grass {
namespace {

constexpr glm::ivec2 cells{6, 6};
constexpr std::size_t most_patches = 1024;

}  // namespace

Ground::Ground(gl::Device& device)
    : device_(device),
      program_(device, {"grass/ground.vert", "grass/ground.frag"}),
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
  instances_.replace(io::bytes_of(patches_));
  field.set_uniforms(program_);
  program_.set("u_cells", static_cast<float>(cells.x));
  program_.set("u_mown", !field.frame.grass);
  device_.draw({.program = program_,
                .mesh = mesh_,
                .state = {.depth = gl::Depth::test_and_write, .cull = gl::Cull::back},
                .count = 6 * cells.x * cells.y,
                .instances = static_cast<int>(patches_.size())});
}

}  // namespace zoetrope::grass
