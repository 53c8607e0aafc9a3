// The view from above: an endless sea of islands, raised by noise at the corners of the cells.
#include <cmath>

#include "zoetrope/io/random.hpp"

#include "art_sheet.hpp"
#include "world.hpp"

namespace zoetrope::parallax {
namespace {

using tiles::Layer;
using tiles::Point;
using tiles::Tile;

/// Each kind of ground lies on the one before it.
enum Level { sea, shallows, sand, grass, woods };

class Terrain {
 public:
  explicit Terrain(std::uint64_t seed) : seed_(seed) {}

  int level(Point corner) const {
    constexpr std::array shores{0.39F, 0.455F, 0.54F, 0.67F};
    const float height = 0.72F * noise(corner, 9) + 0.28F * noise(corner + Point{1, 2}, 4);
    return static_cast<int>(
        std::count_if(shores.begin(), shores.end(), [&](float shore) { return height > shore; }));
  }

  /// Clockwise from the top left.
  std::array<int, 4> corners(Point at) const {
    return {level(at), level(at + Point{1, 0}), level(at + Point{1, 1}), level(at + Point{0, 1})};
  }

  /// The lowest and the highest corner of a cell.
  glm::ivec2 range(Point at) const {
    const std::array<int, 4> levels = corners(at);
    const auto ends = std::minmax_element(levels.begin(), levels.end());
    return {*ends.first, *ends.second};
  }

  io::Random random_at(Point at, int purpose) const { return io::Random(seed_, at.x, at.y, purpose); }

 private:
  /// In whole numbers until the last step, so that it is as fine far away as at home.
  float noise(Point at, int period) const {
    const Point knot{tiles::floor_div(at.x, period), tiles::floor_div(at.y, period)};
    glm::vec2 t = glm::vec2(at - knot * std::int64_t{period}) / static_cast<float>(period);
    t = t * t * (3.0F - 2.0F * t);
    const auto row = [&](int y) {
      return random_at(knot + Point{0, y}, -period).uniform() * (1 - t.x) +
             random_at(knot + Point{1, y}, -period).uniform() * t.x;
    };
    return row(0) * (1 - t.y) + row(1) * t.y;
  }

  std::uint64_t seed_;
};

template <class Function>
Layer tiled(ArtSheet& sheet, const char* name, Function tile_at) {
  Layer layer{.name = name, .tiling = sheet.tiling(cell_side)};
  layer.tiling.provider = tiles::make_provider(std::move(tile_at));
  return layer;
}

Layer water(ArtSheet& sheet, const Terrain& terrain) {
  const Tile calm = sheet.cut("sea", {cell_side, cell_side})[0];
  const Cut frames = sheet.cut("waves", {cell_side, cell_side});
  std::array<Tile, 4> waves;
  for (int phase = 0; phase < 4; ++phase) {
    std::vector<glm::ivec2> loop(12);
    for (int frame = 0; frame < 12; ++frame) loop[frame] = {(frame + phase * 3) % 12, 170};
    waves[phase] = sheet.animation(frames, loop);
  }
  return tiled(sheet, "Sea", [=](Point at) {
    const std::size_t wave = terrain.random_at(at, sea).integer(0, 11);
    return wave < waves.size() ? waves[wave] : calm;
  });
}

Layer land(ArtSheet& sheet, const Terrain& terrain, const char* name, const char* drawing, Level level) {
  const Cut shapes = sheet.cut(drawing, {cell_side, cell_side});
  return tiled(sheet, name, [=](Point at) {
    std::size_t shape = 0;
    const std::array<int, 4> corners = terrain.corners(at);
    for (unsigned corner = 0; corner < 4; ++corner) shape |= corners[corner] >= level ? 1U << corner : 0;
    return shapes[shape];
  });
}

Layer details(ArtSheet& sheet, const Terrain& terrain) {
  const Cut growth = sheet.cut("growth", {cell_side, cell_side});
  const Cut flotsam = sheet.cut("flotsam", {cell_side, cell_side});
  const Tile boat = sheet.cut("boat", {cell_side, cell_side})[0];
  return tiled(sheet, "Flowers and boats", [=](Point at) {
    const glm::ivec2 range = terrain.range(at);
    io::Random random = terrain.random_at(at, grass);
    const std::uint32_t flip = random.integer(0, 1) == 0 ? Tile::flip_x : 0;
    if (range.y == sea && random.integer(0, 39) == 0) return Tile{boat.bits | flip};
    const Cut& kinds = range.x >= grass ? growth : flotsam;
    const int kind = random.integer(0, kinds.columns + 2);
    const bool has_room = range.x >= grass || range == glm::ivec2(sand);
    return has_room && kind < kinds.columns ? Tile{kinds.pictures[kind] | flip} : Tile{};
  });
}

/// Larger than their cells, so `tuned` draws this layer from a pool of quads, in order.
Layer trees(ArtSheet& sheet, const Terrain& terrain, tiles::Art& art) {
  enum Kind { oak, apple, cherry, pine, palm, red_house, blue_house };
  const Cut kinds = sheet.cut("trees", {96, 112});
  for (const tiles::PictureId id : kinds.pictures) art.pictures[id].offset = sheet.pixels({-16, -8});
  return tiled(sheet, "Trees and houses", [=](Point at) {
    static constexpr std::array in_woods{oak, pine, pine, oak, pine, apple};
    static constexpr std::array on_grass{oak,    oak,    oak,    apple,     apple,
                                         cherry, cherry, cherry, red_house, blue_house};
    const glm::ivec2 range = terrain.range(at);
    io::Random random = terrain.random_at(at, woods);
    const bool is_spaced = (at.x + at.y) % 2 == 0;
    if (range.x == woods && random.integer(0, 4) > 0) return kinds[in_woods[random.integer(0, 5)]];
    if (range.x == grass && is_spaced && random.integer(0, 2) == 0)
      return kinds[on_grass[random.integer(0, 9)]];
    return range == glm::ivec2(sand) && is_spaced && random.integer(0, 3) == 0 ? kinds[palm] : Tile{};
  });
}

}  // namespace

World make_islands(const io::FileSource& assets, int eighths, std::uint64_t seed) {
  World world{.background = {0.18F, 0.66F, 0.88F, 1}, .drift_per_second = {72, 36}};
  ArtSheet sheet(assets, "islands", std::max(eighths * 3 / 4, 2), world.map->scene.art);
  const double scale = world.pixels_per_unit = sheet.scale();
  const Terrain terrain(seed);

  std::vector<Layer>& layers = world.map->scene.layers;
  layers.push_back(water(sheet, terrain));
  layers.push_back(land(sheet, terrain, "Shallows", "shallows", shallows));
  layers.push_back(land(sheet, terrain, "Sand", "sand", sand));
  layers.push_back(land(sheet, terrain, "Grass", "grass", grass));
  layers.push_back(land(sheet, terrain, "Forest floor", "woods", woods));
  layers.push_back(details(sheet, terrain));
  layers.push_back(trees(sheet, terrain, world.map->scene.art));
  layers.push_back({.name = "Clouds",
                    .speed = {1.6, 1.6},
                    .tint = {1, 1, 1, 0.92F},
                    .sprites = {sheet.sprite("cloud2", {620, -330}), sheet.sprite("cloud1", {-180, 340}),
                                sheet.sprite("cloud0", {430, -230}), sheet.sprite("cloud1", {1300, 700})},
                    .sprite_period_px = glm::dvec2(2200, 1500) * scale});
  return world;
}

}  // namespace zoetrope::parallax
