// The side view. Each provider works a tile out from its coordinate alone, so the world needs no memory.
// y = 0 is the top of a view 720 units high.
#include <cmath>
#include <string_view>

#include "zoetrope/io/random.hpp"

#include "art_sheet.hpp"
#include "world.hpp"

namespace zoetrope::parallax {
namespace {

using tiles::endless;
using tiles::floor_div;
using tiles::Layer;
using tiles::Point;
using tiles::Tile;
using tiles::wrap;

constexpr double horizon = 592;

/// The layers that `animate` moves.
enum Place { sky_layer, cupcake_layer, robot_layer = 7 };

std::vector<Cut> cut_all(ArtSheet& sheet, const std::string& name, int count) {
  std::vector<Cut> cuts;
  cuts.reserve(count);
  for (int index = 0; index < count; ++index)
    cuts.push_back(sheet.cut(name + std::to_string(index), {cell_side, cell_side}));
  return cuts;
}

/// Stretches of four columns, each level or a slope between two heights, on soil that darkens with depth.
Layer ground(ArtSheet& sheet, std::uint64_t seed) {
  constexpr int top_row = 7;
  constexpr int seam_row = 10;
  const std::vector<Cut> flats = cut_all(sheet, "flat", 6);
  const Cut slope = sheet.cut("slope", {cell_side, cell_side});
  const std::array soils{sheet.cut("dirt", {cell_side, cell_side}), sheet.cut("seam", {cell_side, cell_side}),
                         sheet.cut("deep", {cell_side, cell_side})};

  Layer layer{.name = "Ground", .speed = {1, 0}, .tiling = sheet.tiling(cell_side)};
  layer.tiling.bounds = {{-endless, top_row}, {endless, 64}};
  layer.tiling.provider = tiles::make_provider([=](Point at) {
    const std::int64_t stretch = floor_div(at.x, 4);
    // In every seven stretches the ground rises once, for a varying length.
    const auto is_high = [&](std::int64_t edge) {
      return wrap(edge, 7) >= 4 && wrap(edge, 7) <= io::Random(seed, floor_div(edge, 7)).integer(4, 6);
    };
    const bool left = is_high(stretch);
    const bool right = is_high(stretch + 1);
    const Cut& surface = left == right ? flats[wrap(stretch + floor_div(stretch, 6) * 2, 6)] : slope;
    const std::int64_t row = at.y - (left || right ? top_row : top_row + 1);
    if (row < surface.rows()) return surface.at(wrap(at.x, 4), row, left && !right);

    io::Random random(seed, at.x, at.y);
    const bool has_treasure = at.y > seam_row && random.integer(0, 15) == 0;
    const Cut& soil = soils[std::clamp<std::int64_t>(at.y - seam_row + 1, 0, 2)];
    const int variant = has_treasure ? random.integer(4, 5) : random.integer(0, 3);
    return Tile{soil.pictures[variant] | (random.integer(0, 1) == 0 ? Tile::flip_x : 0)};
  });
  return layer;
}

Layer blocks(ArtSheet& sheet) {
  // # is a block, * one with a star, @ one with a face, and o a coin.
  static constexpr std::array<std::string_view, 8> pattern{
      "                                     ooo                    ",
      "           ooo                                              ",
      "                                    #*@*#                   ",
      "          #@#*#                o                     o      ",
      "                       o       *                    o o     ",
      "                       @      ##          #        o   o    ",
      "                      ###    ###          ##                ",
      "                     ##*##  ####          ###       #@#     "};
  constexpr int side = 48;
  const Cut faces = sheet.cut("blocks", {side, side});
  std::vector<glm::ivec2> spin(8);
  for (int frame = 0; frame < 8; ++frame) spin[frame] = {frame, 90};
  const std::array kinds{faces[0], faces[1], faces[2],
                         sheet.animation(sheet.cut("coin", {side, side}), spin)};

  Layer layer{.name = "Blocks", .speed = {0.75, 0}, .tiling = sheet.tiling(side)};
  layer.offset_px = sheet.pixels({0, 216});
  layer.tiling.bounds = {{-endless, 0}, {endless, pattern.size()}};
  layer.tiling.provider = tiles::make_provider([=](Point at) {
    const std::string_view row = pattern[at.y];
    const std::size_t kind =
        std::string_view("#*@o").find(row[wrap(at.x, static_cast<std::int64_t>(row.size()))]);
    return kind < kinds.size() ? kinds[kind] : Tile{};
  });
  return layer;
}

/// Wide drawings side by side, in an order that takes long to repeat.
Layer hills(ArtSheet& sheet, Layer layer, const std::string& name, int count, std::uint64_t seed) {
  const std::vector<Cut> groups = cut_all(sheet, name, count);
  layer.tiling = sheet.tiling(cell_side);
  layer.tiling.bounds = {{-endless, 0}, {endless, groups[0].rows()}};
  layer.tiling.provider = tiles::make_provider([=](Point at) {
    const std::int64_t group = floor_div(at.x, groups[0].columns);
    const bool mirrored = io::Random(seed, group, count).integer(0, 2) == 0;
    return groups[wrap(group, count)].at(wrap(at.x, groups[0].columns), at.y, mirrored);
  });
  return layer;
}

Layer riding(const char* name, double speed, double period_px, std::vector<tiles::Sprite> sprites) {
  return {
      .name = name, .speed = {speed, 0}, .sprites = std::move(sprites), .sprite_period_px = {period_px, 0}};
}

std::vector<tiles::Sprite> robot(ArtSheet& sheet) {
  const Cut eyes = sheet.cut("eyes", {128, 64});
  const Tile glance = sheet.animation(eyes, {{0, 1400},
                                             {3, 60},
                                             {4, 90},
                                             {3, 60},
                                             {0, 700},
                                             {1, 900},
                                             {2, 900},
                                             {0, 500},
                                             {3, 60},
                                             {4, 900},
                                             {3, 60}});
  return {sheet.sprite("robot", {930, 432}), sheet.sprite(glance, {930, 367})};
}

tiles::Sprite cupcake(ArtSheet& sheet) {
  std::vector<glm::ivec2> flap;
  for (const int frame : {0, 1, 2, 3, 4, 3, 2, 1}) flap.emplace_back(frame, 55);
  return sheet.sprite(sheet.animation(sheet.cut("cupcake", {192, 136}), flap), {760, 150});
}

}  // namespace

World make_meadow(const io::FileSource& assets, int eighths, std::uint64_t seed) {
  World world{.background = {0.25F, 0.66F, 0.96F, 1},
              .start = {640, 360},
              .drift_per_second = {120, 0},
              .sideways_only = true};
  ArtSheet sheet(assets, "meadow", eighths, world.map->scene.art);
  const double scale = world.pixels_per_unit = sheet.scale();

  // The tiled layers come first, since each takes the pictures cut before it as its palette.
  Layer far = hills(sheet, {.name = "Far hills", .speed = {0.18, 0}, .offset_px = sheet.pixels({0, 192})},
                    "far", 2, seed);
  Layer near = hills(sheet, {.name = "Hills", .speed = {0.35, 0}, .offset_px = sheet.pixels({40, 176})},
                     "hills", 3, seed);
  Layer middle = blocks(sheet);
  Layer front = ground(sheet, seed);
  world.map->scene.layers = {
      riding("Sky", 0, 0, {sheet.sprite("sky", {0, 0}), sheet.sprite("sun", {0, 0})}),
      riding("Cupcake", 0.05, 2000 * scale, {cupcake(sheet)}),
      riding("Small cloud", 0.08, 760 * scale, {sheet.sprite("cloud0", {930, 72})}),
      riding("Middle cloud", 0.11, 1100 * scale, {sheet.sprite("cloud1", {1200, 230})}),
      riding("Large cloud", 0.15, 1700 * scale, {sheet.sprite("cloud2", {440, 110})}),
      std::move(far),
      std::move(near),
      riding("Robot", 0.55, 2100 * scale, robot(sheet)),
      std::move(middle),
      std::move(front),
  };

  world.animate = [scale](tiles::Scene& scene, const tiles::View& view, double seconds) {
    // At any zoom, the horizon keeps its height in the view.
    const glm::dvec2 seen = glm::dvec2(view.size_px) / view.zoom;
    const double top = horizon * scale - seen.y * horizon / 720;
    scene.parallax_origin = {640 * scale, top + seen.y / 2};

    const glm::dvec2 corner = scene.parallax_origin - seen / 2.0;
    std::vector<tiles::Sprite>& sky = scene.layers[sky_layer].sprites;
    sky[0] = {.tile = sky[0].tile, .position = corner - 2.0, .size = {seen.x + 4, horizon * scale - top}};
    sky[1].position = {std::round(corner.x + seen.x - 152 * scale),
                       std::round(top + (horizon * scale - top) * 0.16)};
    scene.layers[sky_layer].sprite_period_px.x = sky[0].size.x;

    scene.layers[cupcake_layer].sprites[0].position.x = (760 + 150 * std::sin(seconds * 0.35)) * scale;
    scene.layers[cupcake_layer].offset_px.y = 26 * std::sin(seconds * 1.7) * scale;
    scene.layers[robot_layer].offset_px.y = 14 * std::sin(seconds * 1.3) * scale;
  };
  return world;
}

}  // namespace zoetrope::parallax
