#include "zoetrope/grass/draw/tuned_blades.hpp"

#include <algorithm>

namespace zoetrope::grass {
namespace {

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

void set_blade_uniforms(const gl::Program& program, const Field& field, int level) {
  constexpr float never_m = 1e9F;

  const Optimisations& use = field.frame.optimisations;
  const auto slide = [&](const Level& of) {
    return use.simplify ? glm::vec2(of.slides_from_m, of.until_m) : glm::vec2(never_m, 2 * never_m);
  };
  program.set("u_blades_per_tile", blades_per_tile(field.settings));
  program.set("u_clumping", field.settings.clumping);
  program.set("u_thinning",
              glm::vec2(use.thin ? full_density_m(field.settings, field.land, field.frame) : never_m,
                        thinning_margin));
  program.set("u_morph", glm::vec4(slide(levels[level]), slide(levels[levels.size() - 2])));
  program.set("u_level_tint", levels[level].tint);
}

TunedBlades::TunedBlades(gl::Device& device) : flowers_(device) {
  constexpr std::size_t usual_tiles = 4096;
  for (int level = 0; level < static_cast<int>(levels.size()); ++level) {
    batches_[level] = {device, io::bytes_of(batch_vertices(level)), io::bytes_of(batch_indices(level))};
  }
  tiles_.reserve(usual_tiles);
}

Drawn TunedBlades::draw(const Field& field) {
  choose_tiles(field.settings, field.land, field.frame, tiles_);
  if (field.frame.overlay == Overlay::none) flowers_.draw(field, tiles_);

  const int batch = field.frame.optimisations.batch ? batch_blades : 1;
  const gl::Program& program = field.program(Shader::blades);
  Drawn drawn;
  for (const Tile& tile : tiles_) drawn.tiles += int{tile.quarter == Tile::whole};
  for (int level = 0; level < static_cast<int>(levels.size()); ++level) {
    set_blade_uniforms(program, field, level);
    batches_[level].begin(program, batch * (2 * levels[level].segments - 1));
    for (const Tile& tile : tiles_) {
      for (int first = tile.first_blade(); tile.level == level && first < tile.blades;
           first += batch * tile.stride()) {
        batches_[level].add({tile.corner_m, tile.index, first, tile.stride()});
        drawn.blades_by_level[level] += batch;
      }
    }
    batches_[level].end();
    drawn.blades += drawn.blades_by_level[level];
  }
  return drawn;
}

}  // namespace zoetrope::grass
