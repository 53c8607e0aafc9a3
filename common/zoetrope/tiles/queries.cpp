#include "zoetrope/tiles/queries.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "zoetrope/tiles/area_tree.hpp"
#include "zoetrope/tiles/standing.hpp"
#include "zoetrope/tiles/stored_tiles.hpp"

namespace zoetrope::tiles {
namespace {

/// Adds those of the sprite's tile that touch the area, each as a copy of `place`.
void add_collisions(const Map& map, const Sprite& sprite, const Area& area, PlacedShape place,
                    std::vector<PlacedShape>& found) {
  const TileInfo* info = info_of(map, sprite.tile);
  if (info == nullptr) return;
  const glm::dvec2 size = map.scene.art.pictures[sprite.tile.picture()].size;
  for (const Object& collision : info->shapes) {
    place.collision = &collision;
    place.shape = collision.shape;
    for (glm::dvec2& point : place.shape.points) point = point_of_picture(sprite, point / size);
    if (touches(place.shape.bounds(), area)) found.push_back(place);
  }
}

void add_cells(const Map& map, std::size_t index, const Area& area, std::vector<PlacedShape>& found) {
  const Layer& layer = map.scene.layers[index];
  const LayerInfo& info = map.layers[index];
  const Grid& grid = layer.tiling.grid;
  if (info.kind != LayerInfo::Kind::tiles || (map.tiles.empty() && info.values.pixels.empty())) return;
  // A shape may stick out of its tile. Up to a cell of that is found.
  const Point cell_px = grid.cell_px;
  const Box reach = hull(info.reach, {{0, -cell_px.y}, {cell_px.x, 0}}).grown(cell_px);
  const auto whole = [&](glm::dvec2 point) {
    return Point(glm::floor(glm::clamp(point - layer.offset_px, -1e12, 1e12)));
  };
  const Box places =
      grid.places_anchored_in({whole(area.min) - reach.max, whole(area.max) - reach.min + Point{1, 1}});
  grid.in_drawing_order(io::intersection(places, grid.places_of(layer.tiling.bounds)), [&](Point place) {
    const Point cell = grid.cell_of(place);
    const Tile tile = tile_in(layer, cell);
    if (Box{.max = {info.values.width, info.values.height}}.contains(cell)) {
      const int value = info.values.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
      const Area square = Area{cell * cell_px, (cell + Point{1, 1}) * cell_px}.moved(layer.offset_px);
      if (value != 0 && touches(square, area)) {
        found.push_back({.shape = {.points = {square.min,
                                              {square.max.x, square.min.y},
                                              square.max,
                                              {square.min.x, square.max.y}}},
                         .layer = index,
                         .cell = cell,
                         .tile = tile,
                         .value = value});
      }
    }
    if (tile.picture() == 0) return;
    Sprite sprite = as_sprite(grid, map.scene.art.pictures[tile.picture()], place, tile);
    sprite.position += layer.offset_px;
    add_collisions(map, sprite, area, {.layer = index, .cell = cell, .tile = tile}, found);
  });
}

void add_object(const Map& map, std::size_t layer, const Object& object, const Area& area,
                TileObjects tile_objects, std::vector<PlacedShape>& found) {
  const PlacedShape place{.layer = layer, .object = &object, .tile = object.tile};
  const TileInfo* tile =
      object.sprite >= 0 && tile_objects == TileObjects::collision ? info_of(map, object.tile) : nullptr;
  if ((tile == nullptr || tile->shapes.empty()) && touches(object.shape.bounds(), area))
    found.emplace_back(place).shape = object.shape;
  if (object.sprite >= 0)
    add_collisions(map, map.scene.layers[layer].sprites.at(object.sprite), area, place, found);
}

}  // namespace

std::size_t layer_named(const Map& map, std::string_view name) {
  const std::vector<Layer>& layers = map.scene.layers;
  auto found =
      std::find_if(layers.begin(), layers.end(), [&](const Layer& layer) { return layer.name == name; });
  if (found == layers.end()) {
    const std::string ending = "/" + std::string(name);
    found = std::find_if(layers.begin(), layers.end(),
                         [&](const Layer& layer) { return layer.name.ends_with(ending); });
  }
  if (found == layers.end()) throw io::Error("the map", fmt::format(R"(has no layer named "{}")", name));
  return found - layers.begin();
}

const Object* find_object(const Map& map, std::string_view name) {
  for (const auto member : {&Object::name, &Object::class_name, &Object::id}) {
    for (const LayerInfo& layer : map.layers) {
      for (const Object& object : layer.objects) {
        if (object.*member == name) return &object;
      }
    }
  }
  return nullptr;
}

Point cell_at(const Layer& layer, glm::dvec2 point_px) {
  return layer.tiling.grid.cell_at(point_px - layer.offset_px);
}

glm::dvec2 centre_of(const Layer& layer, Point cell) {
  return layer.tiling.grid.centre_of(cell) + layer.offset_px;
}

Tile tile_in(const Layer& layer, Point cell) {
  return layer.tiling.provider && layer.tiling.bounds.contains(cell) ? layer.tiling.provider->tile_at(cell)
                                                                     : Tile{};
}

const TileInfo* info_of(const Map& map, Tile tile) {
  const auto found = map.tiles.find(tile.picture());
  return found == map.tiles.end() ? nullptr : &found->second;
}

std::optional<TileName> name_of(const Map& map, Tile tile) {
  for (const TilesetInfo& tileset : map.tilesets) {
    const std::size_t index = tile.picture() - tileset.first;
    if (tile.picture() >= tileset.first && index < tileset.ids.size())
      return TileName{tileset.name, tileset.ids[index]};
  }
  return std::nullopt;
}

Tile tile_named(const Map& map, const TileName& name) {
  for (const TilesetInfo& tileset : map.tilesets) {
    const auto found = std::find(tileset.ids.begin(), tileset.ids.end(), name.id);
    if (tileset.name == name.tileset && found != tileset.ids.end())
      return {tileset.first + static_cast<PictureId>(found - tileset.ids.begin())};
  }
  throw io::Error("the map", fmt::format(R"(has no tile {} in a tileset named "{}")", name.id, name.tileset));
}

void set_tile(Map& map, std::size_t layer, Point cell, Tile tile) {
  Tiling& tiling = map.scene.layers.at(layer).tiling;
  if (map.layers.at(layer).kind != LayerInfo::Kind::tiles || tile.picture() >= map.scene.art.pictures.size())
    throw std::invalid_argument("set_tile needs a layer of tiles, and one of the map's pictures");
  if (tile.picture() == 0 && tile_in(map.scene.layers[layer], cell).picture() == 0) return;
  if (!tiling.provider) tiling.provider = std::make_shared<StoredTiles>();
  *dynamic_cast<StoredTiles&>(*tiling.provider).row_from(cell) = tile;
  map.layers[layer].is_edited = true;
  tiling.bounds = hull(tiling.bounds, {cell, cell + Point{1, 1}});

  const bool is_new = tile.picture() != 0 && std::find(tiling.palette.begin(), tiling.palette.end(),
                                                       tile.picture()) == tiling.palette.end();
  const bool turns_anew = !tiling.turns && tile.has(Tile::flip_diagonal | Tile::turn_120);
  if (is_new) tiling.palette.push_back(tile.picture());
  tiling.turns |= turns_anew;
  if (is_new || turns_anew) map.layers[layer].reach = footprint_of(tiling, map.scene.art).reach;
}

std::vector<PlacedShape> shapes_in(const Map& map, const Area& area, std::optional<std::size_t> layer,
                                   TileObjects tile_objects) {
  std::vector<PlacedShape> found;
  for (std::size_t index = layer.value_or(0);
       index < std::min(layer ? *layer + 1 : map.layers.size(), map.layers.size()); ++index) {
    add_cells(map, index, area, found);
    const LayerInfo& info = map.layers[index];
    if (info.object_index && info.object_index->size() == info.objects.size()) {
      for (const std::size_t number : info.object_index->touching(area))
        add_object(map, index, info.objects[number], area, tile_objects, found);
    } else {
      for (const Object& object : info.objects) add_object(map, index, object, area, tile_objects, found);
    }
  }
  return found;
}

void index_objects(Map& map, std::size_t layer) {
  const Area everywhere{Area().max, Area().min};
  std::vector<Area> areas;
  std::vector<PlacedShape> shapes;
  for (const Object& object : map.layers.at(layer).objects) {
    shapes.clear();
    add_object(map, layer, object, everywhere, TileObjects::collision_and_picture, shapes);
    Area& area = areas.emplace_back();
    for (const PlacedShape& one : shapes) {
      for (const glm::dvec2 point : one.shape.points) area.add(point);
    }
  }
  map.layers[layer].object_index = std::make_shared<AreaTree>(areas);
}

}  // namespace zoetrope::tiles
