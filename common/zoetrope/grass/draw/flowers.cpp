#include "zoetrope/grass/draw/flowers.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "zoetrope/io/random.hpp"

namespace zoetrope::grass {
namespace {

constexpr float near_m = 11;  ///< Beyond it a plant is its first kite alone.

// A plant is a kite that stands in for it from afar, a stem, and a kite for each petal or strand.
constexpr int stem_segments = 4;
constexpr int petals = 7;
constexpr int strands = 21;

/// As shaders/grass/flower.vert reads it: the part (-1 is the stem), the side and the way along it.
std::vector<glm::vec4> plant_vertices() {
  std::vector<glm::vec4> vertices;
  const auto kite = [&](int part) {
    vertices.insert(vertices.end(),
                    {{part, 0, 0, 0}, {part, -1, 0.6F, 0}, {part, 1, 0.6F, 0}, {part, 0, 1, 0}});
  };
  kite(0);
  for (int vertex = 0; vertex < 2 * stem_segments + 2; ++vertex) {
    const int row = vertex / 2;
    vertices.emplace_back(-1, vertex % 2 * 2 - 1, static_cast<float>(row) / stem_segments, 0);
  }
  for (int part = 1; part <= strands; ++part) kite(part);
  return vertices;
}

std::vector<std::uint16_t> plant_indices() {
  const std::vector<glm::vec4> vertices = plant_vertices();
  std::vector<std::uint16_t> indices;
  for (std::size_t first = 0; first + 2 < vertices.size(); ++first) {
    if (vertices[first].x != vertices[first + 2].x) continue;
    for (std::size_t corner = first; corner < first + 3; ++corner)
      indices.push_back(static_cast<std::uint16_t>(corner));
  }
  return indices;
}

/// How many plants of a kind a tile has: value noise over the tiles, so that they grow in drifts.
int plants_in(glm::ivec2 tile, float amount, std::uint64_t seed) {
  constexpr int drift_tiles = 4;
  constexpr float most = 34;
  const glm::ivec2 cell = tile / drift_tiles;
  const glm::vec2 part = glm::vec2(tile % drift_tiles) / float{drift_tiles};
  const auto corner = [&](int x, int z) {
    constexpr int period = tile_period / drift_tiles;
    return io::Random(seed, x % period, z % period).uniform();
  };
  const auto row = [&](int z) { return glm::mix(corner(cell.x, z), corner(cell.x + 1, z), part.x); };
  const float drift =
      glm::smoothstep(0.7F - 0.6F * amount, 1.0F, glm::mix(row(cell.y), row(cell.y + 1), part.y));
  return static_cast<int>(amount * (most * drift + 0.8F) + io::Random(seed + 1, tile.x, tile.y).uniform());
}

}  // namespace

Flowers::Flowers(gl::Device& device)
    : blossoms_(device, {"grass/flower.vert", "scene/color.frag"}),
      plumes_(device, {"grass/flower.vert", "scene/color.frag", {"PLUME"}}) {
  for (Batches& group : groups_)
    group = {device, io::bytes_of(plant_vertices()), io::bytes_of(plant_indices())};
}

void Flowers::draw(const Field& field, const PlantUniforms& uniforms, std::span<const Tile> tiles) {
  for (const bool near : {true, false}) {
    if (field.plants.plumes > 0) draw(field, uniforms, tiles, true, near);
    if (field.plants.flowers > 0) draw(field, uniforms, tiles, false, near);
  }
}

void Flowers::draw(const Field& field, const PlantUniforms& uniforms, std::span<const Tile> tiles,
                   bool plumes, bool near) {
  const gl::Program& program = uniforms.prepare(plumes ? plumes_ : blossoms_);
  // Past this LOD distance they would be smaller than a pixel, and sparkle.
  const float far_m = std::max(1.3F * field.plants.field_m, 65.0F);
  Batches& group = groups_[2 * int{plumes} + int{near}];
  group.begin(program, scene::opaque_state(field.frame),
              near ? 2 * (1 + stem_segments + (plumes ? strands : petals)) : 2);

  program.set("u_petal", field.plants.petal);
  program.set("u_lod_ends", glm::vec2(near_m, far_m));
  const float amount = plumes ? field.plants.plumes : field.plants.flowers;
  for (const Tile& tile : tiles) {
    if (tile.quarter != Tile::whole || (tile.distance_m < near_m) != near || tile.distance_m >= far_m)
      continue;
    for (int number = plants_in(tile.index, amount, 4 * std::uint64_t{field.options.seed} + (plumes ? 2 : 0));
         number-- > 0;) {
      group.add({tile.corner_m, tile.index, number});
    }
  }
  group.end();
}

}  // namespace zoetrope::grass
