#include "zoetrope/grass/draw/tuned_blades.hpp"

#include <algorithm>

namespace zoetrope::grass {
namespace {

/// More than this are drawn in several calls, so memory does not grow with the blades.
constexpr std::size_t most_batches = 4096;

std::vector<std::uint16_t> batch_indices(int level) {
  const int vertices = 2 * levels[level].segments + 1;
  std::vector<std::uint16_t> indices;
  for (int blade = 0; blade < batch_blades; ++blade) {
    for (int triangle = vertices - 3; triangle >= 0; --triangle) {
      for (int corner = 0; corner < 3; ++corner)
        indices.push_back(static_cast<std::uint16_t>(blade * vertices + triangle + corner));
    }
  }
  return indices;
}

}  // namespace

std::vector<BladeVertex> batch_vertices(int level) {
  const int segments = levels[level].segments;
  const int coarse_segments = levels[std::min<std::size_t>(level + 1, levels.size() - 1)].segments;
  const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
  std::vector<BladeVertex> vertices;
  for (int blade = 0; blade < batch_blades; ++blade) {
    for (int vertex = 0; vertex <= 2 * segments; ++vertex) {
      const int row = vertex / 2;
      const int nearest_coarse_row = (2 * row * coarse_segments + segments - 1) / (2 * segments);
      const int side = row == segments ? 0 : vertex % 2 * 2 - 1;
      vertices.push_back({static_cast<float>(blade), static_cast<float>(side), share(row, segments),
                          share(nearest_coarse_row, coarse_segments)});
    }
  }
  return vertices;
}

gl::MeshOptions batch_layout(const gl::Buffer& vertices, const gl::Buffer& batches,
                             const gl::Buffer* indices) {
  static_assert(sizeof(Batch) == 20 && sizeof(BladeVertex) == 16);
  return {.streams = {{vertices, sizeof(BladeVertex), {{0, gl::Scalar::f32, 4}}},
                      {batches,
                       sizeof(Batch),
                       {{1, gl::Scalar::f32, 2}, {2, gl::Scalar::i32, 3, sizeof(glm::vec2)}},
                       true}},
          .indices = indices};
}

void set_blade_uniforms(const gl::Program& program, const Field& field, int level) {
  constexpr float never_m = 1e9F;
  constexpr float morph_from = 0.62F;
  const Optimisations& use = field.frame.optimisations;
  const float until_m = use.simplify ? levels[level].until_m : never_m;
  const float one_triangle_m = use.simplify ? levels[levels.size() - 2].until_m : never_m;
  field.set_uniforms(program);
  program.set("u_seed", field.frame.seed);
  program.set("u_tile_size", tile_m);
  program.set("u_blades_per_tile", blades_per_tile(field.settings));
  program.set("u_clumping", field.settings.clumping);
  program.set("u_detail_eye", field.frame.chooser().eye);
  program.set("u_thinning", glm::vec2(use.thin ? full_density_m : never_m, thinning_margin));
  program.set("u_morph",
              glm::vec4(morph_from * until_m, until_m, morph_from * one_triangle_m, one_triangle_m));
  program.set("u_level", level);
}

TunedBlades::TunedBlades(gl::Device& device)
    : device_(device), blade_program_(device, {"grass/tuned.vert", "grass/color.frag"}) {
  for (int level = 0; level < static_cast<int>(levels.size()); ++level) {
    blades_[level] = shape_of(io::bytes_of(batch_vertices(level)), batch_indices(level), batch_blades);
  }
  tiles_.reserve(most_batches);
  batches_.reserve(most_batches);
}

TunedBlades::Shape TunedBlades::shape_of(io::ByteView vertices, const std::vector<std::uint16_t>& indices,
                                         int plants) {
  Shape shape{.vertices = {device_, {.contents = vertices}},
              .indices = {device_, {.kind = gl::BufferKind::indices, .contents = io::bytes_of(indices)}},
              .batches = {device_, {.bytes = most_batches * sizeof(Batch), .dynamic = true}},
              .indices_per_plant = static_cast<int>(indices.size()) / plants};
  shape.mesh = gl::Mesh(device_, batch_layout(shape.vertices, shape.batches, &shape.indices));
  return shape;
}

void TunedBlades::add(const Batch& batch, const gl::Program& program, Shape& shape, int plants) {
  batches_.push_back(batch);
  if (batches_.size() == most_batches) flush(program, shape, plants);
}

void TunedBlades::flush(const gl::Program& program, Shape& shape, int plants) {
  if (batches_.empty()) return;
  shape.batches.write(0, io::bytes_of(batches_));
  device_.draw({.program = program,
                .mesh = shape.mesh,
                .state = {.depth = gl::Depth::test_and_write},
                .count = plants * shape.indices_per_plant,
                .instances = static_cast<int>(batches_.size())});
  batches_.clear();
}

Drawn TunedBlades::draw(const Field& field) {
  choose_tiles(field.settings, field.land, field.frame, tiles_);
  const int batch = field.frame.optimisations.batch ? batch_blades : 1;
  Drawn drawn{.tiles = static_cast<int>(tiles_.size())};
  for (int level = 0; level < static_cast<int>(levels.size()); ++level) {
    set_blade_uniforms(blade_program_, field, level);
    for (const Tile& tile : tiles_) {
      for (int first = 0; tile.level == level && first < tile.blades; first += batch) {
        add({tile.corner_m, tile.index, first}, blade_program_, blades_[level], batch);
        drawn.blades_by_level[level] += batch;
      }
    }
    flush(blade_program_, blades_[level], batch);
    drawn.blades += drawn.blades_by_level[level];
  }
  return drawn;
}

}  // namespace zoetrope::grass
