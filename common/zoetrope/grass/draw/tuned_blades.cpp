#include "zoetrope/grass/draw/tuned_blades.hpp"

#include <algorithm>

namespace zoetrope::grass {
namespace {

std::vector<std::uint16_t> batch_indices(int lod) {
  const int vertices = 2 * lods[lod].segments + 1;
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

std::vector<BladeVertex> batch_vertices(int lod) {
  const int segments = lods[lod].segments;
  const int coarse_segments = lods[std::min<std::size_t>(lod + 1, lods.size() - 1)].segments;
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

void set_blade_uniforms(const gl::Program& program, const Field& field, int lod) {
  constexpr float never_m = 1e9F;

  const Optimisations& use = field.options.optimisations;
  const auto morph = [&](const Lod& of) {
    return use.simplify ? glm::vec2(of.morphs_from_m, of.until_m) : glm::vec2(never_m, 2 * never_m);
  };
  program.set("u_blades_per_tile", blades_per_tile(field.plants));
  program.set("u_clumping", field.plants.clumping);
  program.set("u_thinning", glm::vec2(use.thin ? field.full_density_m : never_m, thinning_margin));
  program.set("u_morph", glm::vec4(morph(lods[lod]), morph(lods[lods.size() - 2])));
  program.set("u_spread", field.spread);
  program.set("u_overlay", static_cast<int>(field.options.overlay));
  program.set("u_lod_tint", lods[lod].tint);
}

TunedBlades::TunedBlades(gl::Device& device)
    : programs_(device, {"grass/tuned.vert", "scene/color.frag"}), uniforms_(device), flowers_(device) {
  constexpr std::size_t usual_tiles = 4096;
  for (int lod = 0; lod < static_cast<int>(lods.size()); ++lod) {
    batches_[lod] = {device, io::bytes_of(batch_vertices(lod)), io::bytes_of(batch_indices(lod))};
  }
  tiles_.reserve(usual_tiles);
}

Drawn TunedBlades::draw(const Field& field, const scene::Terrain& terrain) {
  choose_tiles(field, tiles_);
  uniforms_.begin(field, terrain);
  if (field.options.overlay == Overlay::none) flowers_.draw(field, uniforms_, tiles_);

  const int batch = field.options.optimisations.batch ? batch_blades : 1;
  const gl::Program& program = uniforms_.prepare(programs_);
  Drawn drawn;
  for (const Tile& tile : tiles_) drawn.tiles += int{tile.quarter == Tile::whole};
  for (int lod = 0; lod < static_cast<int>(lods.size()); ++lod) {
    set_blade_uniforms(program, field, lod);
    batches_[lod].begin(program, scene::opaque_state(field.frame), batch * (2 * lods[lod].segments - 1));
    for (const Tile& tile : tiles_) {
      for (int first = tile.first_blade(); tile.lod == lod && first < tile.blades;
           first += batch * tile.stride()) {
        batches_[lod].add({tile.corner_m, tile.index, first, tile.stride()});
        drawn.blades_by_level[lod] += batch;
      }
    }
    batches_[lod].end();
    drawn.blades += drawn.blades_by_level[lod];
  }
  return drawn;
}

}  // namespace zoetrope::grass
