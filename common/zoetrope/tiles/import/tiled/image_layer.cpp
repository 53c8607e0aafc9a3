// An image layer is a tile layer with one large tile, so repeating it needs no code of its own.
#include <glm/common.hpp>

#include "zoetrope/tiles/import/tiled/layers.hpp"

namespace zoetrope::tiles::tiled {
namespace {

/// The image several times over along the axes where it repeats, so that a thin strip makes few cells.
Sheet widened(const Sheet& sheet, glm::ivec2 copies) {
  const io::Image& image = sheet.image;
  Sheet wide{sheet.name, io::Image(image.width * copies.x, image.height * copies.y)};
  for (int y = 0; y < wide.image.height; ++y) {
    for (int x = 0; x < wide.image.width; ++x)
      wide.image.at(x, y) = image.at(x % image.width, y % image.height);
  }
  return wide;
}

/// For an image that some GPU's textures would not hold.
void add_in_pieces(Art& art, int sheet, glm::ivec2 size, Layer& layer) {
  constexpr int piece_side = 1024;
  io::for_each_point({.max = (size + piece_side - 1) / piece_side}, [&](Point piece) {
    const glm::ivec2 corner = glm::ivec2(piece) * piece_side;
    const glm::ivec2 part = glm::min(size - corner, piece_side);
    layer.sprites.push_back({.tile = {art.add(sheet, corner, part)}, .position = corner, .size = part});
  });
}

}  // namespace

void read_image_layer(Context& context, const Element& element, Layer& layer) {
  constexpr int least_period = 64;
  constexpr int most_tile_side = 2048;
  std::optional<int> sheet = context.art.sheet(element.child("image"));
  if (!sheet) return;
  Art& art = context.map.scene.art;
  const glm::ivec2 repeats{element.flag("repeatx", false), element.flag("repeaty", false)};

  glm::ivec2 size{art.sheets[*sheet].image.width, art.sheets[*sheet].image.height};
  Box& extent = context.image_extent_px;
  for (const int axis : {0, 1}) {
    if (repeats[axis] != 0) continue;
    extent.min[axis] = std::min(extent.min[axis], Point(glm::floor(layer.offset_px))[axis]);
    extent.max[axis] = std::max(extent.max[axis], Point(glm::ceil(layer.offset_px))[axis] + size[axis]);
  }

  const glm::ivec2 copies = glm::max(repeats * (size + least_period - 1) / size, 1);
  size *= copies;
  context.art.make_room(1, size);
  if (copies != glm::ivec2(1)) {
    art.sheets.push_back(widened(art.sheets[*sheet], copies));
    sheet = static_cast<int>(art.sheets.size()) - 1;
  }

  if (std::max(size.x, size.y) > most_tile_side) {
    add_in_pieces(art, *sheet, size, layer);
    layer.sprite_period_px = repeats * size;
    return;
  }
  const Tile tile{art.add(*sheet, {0, 0}, size)};
  layer.tiling = {.provider = make_provider([tile](Point) { return tile; }),
                  .grid = {.cell_px = size},
                  .bounds = Box{.max = {1, 1}}.grown(Point(repeats) * endless),
                  .palette = {tile.picture()}};
}

}  // namespace zoetrope::tiles::tiled
