#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/loading.hpp"
#include "zoetrope/tiles/import/tiled/layers.hpp"
#include "zoetrope/tiles/import/tiled/objects.hpp"

namespace zoetrope::tiles::tiled {
namespace {

const Template& template_of(Context& context, const Element& object) {
  const std::string path = context.files.locate(object.file(), object.text("template"));
  Template& known = context.templates[path];
  if (!known.document) {
    known.document = std::make_unique<Document>(read_named(context.files, path, object), path, "template");
    if (const Element tileset = known.document->root().child("tileset")) {
      known.gids.add(tileset, context.art.tileset(tileset, context.grid.cell_px));
    }
  }
  return known;
}

/// Isometric and oblique maps store an object's position and size along the grid's own axes.
glm::dmat2 axes_of(const Grid& grid) {
  const glm::dvec2 cell = grid.cell_px;
  switch (grid.orientation) {
    case Orientation::isometric: return {cell.x / cell.y / 2, 0.5, -cell.x / cell.y / 2, 0.5};
    case Orientation::oblique: return {1, grid.skew_px.y / cell.x, grid.skew_px.x / cell.y, 1};
    default: return {1, 0, 0, 1};
  }
}

Sprite sprite_of(const Context& context, const ObjectElement& object, glm::dvec2 position, Tile tile,
                 const Tileset& tileset) {
  const glm::dvec2 natural = context.map.scene.art.pictures[tile.picture()].size;
  glm::dvec2 box{object.number("width", 0), object.number("height", 0)};
  for (const int axis : {0, 1}) box[axis] = box[axis] == 0 ? natural[axis] : box[axis];
  glm::dvec2 scale = box / natural;
  if (tileset.keeps_aspect) scale = glm::dvec2(std::min(scale.x, scale.y));

  const bool is_isometric = context.grid.orientation == Orientation::isometric;
  const glm::dvec2 alignment = tileset.alignment.value_or(glm::dvec2(is_isometric ? 0.5 : 0, 1));
  Sprite sprite{.tile = tile,
                .position = position,
                .size = natural * scale,
                .rotation_degrees = object.number("rotation", 0),
                .opacity = static_cast<float>(std::clamp(object.number("opacity", 1), 0.0, 1.0))};
  sprite.pivot = alignment * box - (box - sprite.size) / 2.0 - tileset.offset_px * scale;
  if (tile.has(Tile::flip_diagonal)) {  // The box is turned too, and keeps its bottom left corner.
    sprite.pivot.y += sprite.size.x - sprite.size.y;
    std::swap(sprite.size.x, sprite.size.y);
  }
  return sprite;
}

/// Gives a tile object its tile's class and properties, and the box of its sprite. Nothing for another
/// object.
std::optional<Sprite> apply_tile(Context& context, const Element& group, const ObjectElement& element,
                                 const GidTable& gids, Object& object) {
  const Tile gid{element.source_of("gid").gid()};
  if (gid.picture() == 0) return std::nullopt;
  GidTable::Entry entry;
  try {
    entry = gids.find(gid.picture());
  } catch (const io::Error&) {
    if (object.visible) throw;  // A hidden object may do without its tileset.
  }
  if (entry.picture == 0) {
    if (object.visible) context.warn(group, "objects whose tile id is in no tileset are not drawn");
    return std::nullopt;
  }
  if (context.grid.orientation == Orientation::hexagonal && gid.has(Tile::flip_diagonal | Tile::turn_120))
    context.warn(group, "hexagonal turns of tile objects are drawn as flips");

  object.tile = {entry.picture | (gid.bits & Tile::flags)};
  if (const auto info = context.map.tiles.find(entry.picture); info != context.map.tiles.end()) {
    if (object.class_name.empty()) object.class_name = info->second.class_name;
    for (Property& own : std::exchange(object.properties, info->second.properties).all)
      object.properties.set(std::move(own));
  }
  const Sprite sprite = sprite_of(context, element, object.position, object.tile, *entry.tileset);
  object.shape = box_of(sprite);
  return sprite;
}

}  // namespace

void request_files(Context& context, const Element& element) {
  for (Element item = element.first_child(); item; item = item.next()) {
    try {
      if (item.tag() == "image") context.art.sheet(item);
      if (item.has("template")) template_of(context, item);
    } catch (const MissingFile&) {
      continue;
    }
  }
}

void read_object_layer(Context& context, const Element& element, Layer& layer, LayerInfo& info) {
  struct Drawn {
    double y;
    std::size_t object;
    Sprite sprite;
  };
  std::vector<Drawn> drawn;
  int texts = 0;
  // The layer's offset goes into its objects, where snapping cannot round it.
  const glm::dvec2 origin = std::exchange(layer.offset_px, {}) + glm::dvec2(context.grid_origin_x, 0);
  for (Element item = element.child("object"); item; item = item.next_alike()) {
    io::limits::map_objects.check(++context.objects, context.path);
    const Template* base = item.has("template") ? &template_of(context, item) : nullptr;
    const ObjectElement both{item, base != nullptr ? base->document->root().child("object") : item};
    Object object = read_object(context.files, both, axes_of(context.grid), origin);
    const GidTable& gids = base == nullptr || item.has("gid") ? context.gids : base->gids;
    const std::optional<Sprite> sprite = apply_tile(context, element, both, gids, object);
    if (sprite && object.visible) drawn.push_back({item.number("y", 0), info.objects.size(), *sprite});
    texts += int{object.visible && (item.child("text") || both.inherited.child("text"))};
    info.objects.push_back(std::move(object));
  }

  if (element.choice("draworder", {"topdown", "index"}) == 0)
    std::stable_sort(drawn.begin(), drawn.end(), [](const Drawn& a, const Drawn& b) { return a.y < b.y; });
  for (const Drawn& one : drawn) {
    info.objects[one.object].sprite = static_cast<int>(layer.sprites.size());
    layer.sprites.push_back(one.sprite);
  }
  if (texts > 0)
    context.warn(element,
                 fmt::format("{} text {} not drawn", texts, texts == 1 ? "object is" : "objects are"));
}

}  // namespace zoetrope::tiles::tiled
