#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/tiled/layers.hpp"

namespace zoetrope::tiles::tiled {
namespace {

/// An <object>, with its template behind it for what it does not say itself.
struct Object {
  Element own;
  Element inherited;
  const GidTable* gids;

  const Element& source_of(const char* name) const { return own.has(name) ? own : inherited; }
  double number(const char* name, double fallback) const { return source_of(name).number(name, fallback); }
};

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

Object resolve(Context& context, const Element& element) {
  if (!element.has("template")) return {element, element, &context.gids};
  const Template& base = template_of(context, element);
  return {element, base.document->root().child("object"), element.has("gid") ? &context.gids : &base.gids};
}

/// Isometric and oblique maps store an object's position along the grid's own axes.
glm::dvec2 to_plane(const Context& context, glm::dvec2 stored) {
  const glm::dvec2 cell = context.grid.cell_px;
  switch (context.grid.orientation) {
    case Orientation::isometric:
      return {(stored.x - stored.y) / cell.y * cell.x / 2 + context.grid_origin_x, (stored.x + stored.y) / 2};
    case Orientation::oblique:
      return stored + glm::dvec2(context.grid.skew_px) * glm::dvec2(stored.y / cell.y, stored.x / cell.x);
    default: return stored;
  }
}

Sprite sprite_of(const Context& context, const Object& object, Tile tile, const Tileset& tileset) {
  const glm::dvec2 natural = context.map.scene.art.pictures[tile.picture()].size;
  glm::dvec2 box{object.number("width", 0), object.number("height", 0)};
  for (const int axis : {0, 1}) box[axis] = box[axis] == 0 ? natural[axis] : box[axis];
  glm::dvec2 scale = box / natural;
  if (tileset.keeps_aspect) scale = glm::dvec2(std::min(scale.x, scale.y));

  const bool is_isometric = context.grid.orientation == Orientation::isometric;
  const glm::dvec2 alignment = tileset.alignment.value_or(glm::dvec2(is_isometric ? 0.5 : 0, 1));
  Sprite sprite{.tile = tile,
                .position = to_plane(context, {object.own.number("x", 0), object.own.number("y", 0)}),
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

}  // namespace

void read_object_layer(Context& context, const Element& element, Layer& layer) {
  std::vector<std::pair<double, Sprite>> by_height;
  int shapes = 0;
  int texts = 0;
  for (Element item = element.child("object"); item; item = item.next_alike()) {
    const Object object = resolve(context, item);
    if (!object.source_of("visible").flag("visible", true)) continue;
    const Tile gid{object.source_of("gid").gid()};
    if (gid.picture() == 0) {
      ++(item.child("text") || object.inherited.child("text") ? texts : shapes);
      continue;
    }
    const GidTable::Entry entry = object.gids->find(gid.picture());
    if (entry.picture == 0) {
      context.warn(element, "objects whose tile id is in no tileset are not drawn");
      continue;
    }
    if (context.grid.orientation == Orientation::hexagonal && gid.has(Tile::flip_diagonal | Tile::turn_120)) {
      context.warn(element, "hexagonal turns of tile objects are drawn as flips");
    }
    io::limits::map_objects.check(++context.objects, context.path);
    const Tile tile{entry.picture | (gid.bits & Tile::flags)};
    by_height.emplace_back(item.number("y", 0), sprite_of(context, object, tile, *entry.tileset));
  }

  if (element.choice("draworder", {"topdown", "index"}) == 0) {
    std::stable_sort(by_height.begin(), by_height.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
  }
  // The layer's offset goes into its sprites, where snapping cannot round it.
  for (auto& [y, sprite] : by_height) {
    sprite.position += layer.offset_px;
    layer.sprites.push_back(sprite);
  }
  layer.offset_px = {0, 0};

  const auto report = [&](int count, std::string_view kind) {
    if (count == 0) return;
    context.warn(element,
                 fmt::format("{} {} {} not drawn", count, kind, count == 1 ? "object is" : "objects are"));
  };
  report(shapes, "shape");
  report(texts, "text");
}

}  // namespace zoetrope::tiles::tiled
