// One LDtk level into a Map: its background, and then a layer a step.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/ldtk/level_art.hpp"
#include "zoetrope/tiles/import/ldtk/stack.hpp"

namespace zoetrope::tiles::ldtk {
namespace {

constexpr double farthest_px = 1e8;

glm::dvec2 pair_in(const Field& field) {
  const std::vector<float> numbers = field.numbers(2);
  if (std::max(std::abs(numbers[0]), std::abs(numbers[1])) > farthest_px) field.fail("is too far away");
  return {numbers[0], numbers[1]};
}

double number_in(const Field& field, double otherwise, double least = -farthest_px,
                 double most = farthest_px) {
  return field.exists() ? field.number(least, most) : otherwise;
}

class LevelLoader final : public io::TaskOf<Map> {
 public:
  LevelLoader(std::shared_ptr<Project> project, Field entry)
      : project_(std::move(project)), level_(std::move(entry)), art_(*project_, map_) {}

  bool step() override {
    if (!layers_) {
      open();
    } else if (done_ < layers_->size()) {
      read_layer((*layers_)[layers_->size() - ++done_]);  // LDtk lists them from the front.
    }
    return done_ < layers_->size();
  }

  float progress() const override {
    return layers_ ? static_cast<float>(done_ + 1) / static_cast<float>(layers_->size() + 1) : 0;
  }

 private:
  Map take() override {
    finish_loading(map_);
    return std::move(map_);
  }

  void open() {
    map_.bounds_px.max = {level_["pxWid"].integer(), level_["pxHei"].integer()};
    file_ = project_->path;
    if (level_["externalRelPath"].exists() && !level_["layerInstances"].exists()) {
      file_ = project_->files.locate(project_->path, level_["externalRelPath"].text());
      document_ = io::parse_json(project_->files.read(file_), file_);
      level_ = Field(document_, file_);
    }
    map_.properties = read_fields(*project_, level_);
    map_.background = colour_in(level_["__bgColor"]);
    read_background();
    layers_ = level_["layerInstances"].items();
  }

  void add(Layer layer, LayerInfo info) {
    io::limits::map_layers.check(map_.layers.size() + 1, file_);
    map_.scene.layers.push_back(std::move(layer));
    map_.layers.push_back(std::move(info));
  }

  /// The colour is a layer too, since each level of a world has its own.
  void read_background() {
    const glm::dvec2 size = map_.bounds_px.size();
    const auto [red, green, blue, alpha] = map_.background;
    add({.name = "Background colour",
         .tint = glm::vec4(red, green, blue, alpha) / 255.0F,
         .sprites = {{.tile = {art_.square({255, 255, 255, 255}, 1)}, .size = size}}},
        {.kind = LayerInfo::Kind::image});
    const Field placing = level_["__bgPos"];
    if (!level_["bgRelPath"].exists() || !placing.exists()) return;

    const int sheet = art_.sheet(level_["bgRelPath"]);
    const glm::dvec2 whole(map_.scene.art.sheets[sheet].image.width,
                           map_.scene.art.sheets[sheet].image.height);
    Layer layer{.name = "Background image"};
    const auto show = [&](glm::dvec2 corner, glm::dvec2 part, glm::dvec2 position, glm::dvec2 scale) {
      const Area source{glm::clamp(glm::round(corner), {}, whole),
                        glm::clamp(glm::round(corner + part), {}, whole)};
      io::limits::map_objects.check(++objects_, file_);
      layer.sprites.push_back({.tile = {art_.part_of(sheet, source.min, source.size())},
                               .position = position,
                               .size = part * scale});
    };
    if (level_["bgPos"].text_or("") == "Repeat") {
      const glm::dvec2 pivot(number_in(level_["bgPivotX"], 0, 0, 1), number_in(level_["bgPivotY"], 0, 0, 1));
      const glm::dvec2 start = glm::round(pivot * (size - whole));
      io::for_each_point({glm::floor(-start / whole), glm::ceil((size - start) / whole)}, [&](Point copy) {
        const glm::dvec2 corner = start + glm::dvec2(copy) * whole;
        const glm::dvec2 first = glm::max(corner, 0.0);
        show(first - corner, glm::min(corner + whole, size) - first, first, {1, 1});
      });
    } else {
      const std::vector<float> crop = placing["cropRect"].numbers(4);
      show({crop[0], crop[1]}, glm::clamp(glm::dvec2(crop[2], crop[3]), {}, whole),
           pair_in(placing["topLeftPx"]), pair_in(placing["scale"]));
    }
    add(std::move(layer), {.kind = LayerInfo::Kind::image});
  }

  Layer blank_layer(const Field& instance, const Field& definition) {
    constexpr int most_cells = 1 << 16;
    Layer layer{.name = instance["__identifier"].text(), .visible = instance["visible"].boolean_or(true)};
    layer.offset_px = {number_in(instance["__pxTotalOffsetX"], 0),
                       number_in(instance["__pxTotalOffsetY"], 0)};
    layer.tint.a = static_cast<float>(number_in(instance["__opacity"], 1, 0, 1));
    layer.tiling = {.grid = {.cell_px = glm::ivec2(instance["__gridSize"].integer(1, 2048))},
                    .bounds = {.max = {instance["__cWid"].integer(0, most_cells),
                                       instance["__cHei"].integer(0, most_cells)}}};
    io::limits::map_cells.check(cells_ += static_cast<std::uint64_t>(layer.tiling.bounds.area()), file_);

    const glm::dvec2 factor(number_in(definition["parallaxFactorX"], 0, -1, 1),
                            number_in(definition["parallaxFactorY"], 0, -1, 1));
    layer.speed = 1.0 - factor;
    if (definition["parallaxScaling"].boolean_or(true)) {
      layer.parallax_scale = std::max(0.01, 1 - factor.x);
    } else {
      layer.parallax_shift_px = -0.5 * glm::dvec2(map_.bounds_px.size()) * factor;
    }
    return layer;
  }

  void read_layer(const Field& instance) {
    const Field uid = instance["layerDefUid"];
    const Field& definition = Project::definition(project_->layers, uid);
    Layer layer = blank_layer(instance, definition);
    if (instance["__type"].text() == "Entities") return read_entities(instance, std::move(layer));

    LayerInfo info{.values = read_values(instance, layer)};
    const int cell_px = layer.tiling.grid.cell_px.x;
    Stack stack(std::move(layer), file_);
    if (instance["__tilesetDefUid"].exists()) {
      read_tiles(instance, definition, cell_px, stack);
    } else {
      // An IntGrid with no tiles is shown in its values' colours.
      std::map<int, io::Rgba> colours;
      for (const Field& value : definition["intGridValues"].items())
        colours[value["value"].integer()] = colour_in(value["color"]);
      io::for_each_point({.max = {info.values.width, info.values.height}}, [&](Point cell) {
        const auto colour = colours.find(info.values.at(static_cast<int>(cell.x), static_cast<int>(cell.y)));
        if (colour != colours.end())
          stack.add({art_.square(colour->second, cell_px)}, cell * Point(cell_px), cell_px, 1);
      });
    }
    for (Layer& own : stack.take(map_.bounds_px))
      add(std::move(own), std::exchange(info, {.continues = true}));
  }

  static io::Raster<int> read_values(const Field& instance, const Layer& layer) {
    const Field list = instance["intGridCsv"];
    if (!list.exists() || list.json().empty()) return {};
    const glm::ivec2 size = layer.tiling.bounds.max;
    const auto is_value = [](const io::Json& value) {
      return value.is_number_unsigned() && value <= 1'000'000'000;
    };
    if (!list.json().is_array() || static_cast<double>(list.json().size()) != layer.tiling.bounds.area() ||
        !std::all_of(list.json().begin(), list.json().end(), is_value))
      list.fail(fmt::format("must be a whole number for each of {}x{} cells", size.x, size.y));
    io::Raster<int> values(size.x, size.y);
    std::transform(list.json().begin(), list.json().end(), values.pixels.begin(),
                   [](const io::Json& value) { return value.get<int>(); });
    return values;
  }

  void read_tiles(const Field& instance, const Field& definition, int cell_px, Stack& stack) {
    const glm::dvec2 pivot(number_in(definition["tilePivotX"], 0, 0, 1),
                           number_in(definition["tilePivotY"], 0, 0, 1));
    for (const char* list : {"gridTiles", "autoLayerTiles"}) {
      for (const Field& tile : instance[list].items()) {
        const LevelArt::Tileset& tileset = art_.tileset(instance["__tilesetDefUid"]);
        const PictureId picture = LevelArt::tile_at(tileset, pair_in(tile["src"]));
        if (picture == 0) {
          const char* cause = tileset.sheet < 0 ? "LDtk's own icons" : "tiles beyond their tileset's image";
          io::warn(warnings_, file_,
                   fmt::format("layer \"{}\": {} are not drawn", instance["__identifier"].text(), cause));
          continue;
        }
        const int flips = tile["f"].integer_or(0);
        stack.add({picture | ((flips & 1) != 0 ? Tile::flip_x : 0) | ((flips & 2) != 0 ? Tile::flip_y : 0)},
                  pair_in(tile["px"]) + pivot * glm::dvec2(cell_px - tileset.side_px), tileset.side_px,
                  static_cast<float>(number_in(tile["a"], 1, 0, 1)));
      }
    }
  }

  /// As in LDtk's own pictures, entities are not drawn: their layer is hidden, with their tiles as its
  /// sprites.
  void read_entities(const Field& instance, Layer layer) {
    LayerInfo info{.kind = LayerInfo::Kind::objects};
    const glm::dvec2 offset_px = std::exchange(layer.offset_px, {});
    layer.visible = false;
    for (const Field& entity : instance["entityInstances"].items()) {
      io::limits::map_objects.check(++objects_, file_);
      const glm::dvec2 size(number_in(entity["width"], 0, 0), number_in(entity["height"], 0, 0));
      Sprite sprite{.position = pair_in(entity["px"]) + offset_px,
                    .size = size,
                    .pivot = pair_in(entity["__pivot"]) * size};
      if (const Field tile = entity["__tile"];
          tile.exists() && tile["tilesetUid"].exists() && tile["x"].exists()) {
        sprite.tile = {art_.part_of(art_.tileset(tile["tilesetUid"]).sheet,
                                    {tile["x"].integer(), tile["y"].integer()},
                                    {tile["w"].integer(), tile["h"].integer()})};
      }
      info.objects.push_back(
          {.id = entity["iid"].text_or(""),
           .class_name = entity["__identifier"].text(),
           .position = sprite.position,
           .shape = box_of(sprite),
           .properties = read_fields(*project_, entity),
           .tile = sprite.tile,
           .sprite = sprite.tile.picture() == 0 ? -1 : static_cast<int>(layer.sprites.size())});
      if (sprite.tile.picture() != 0) layer.sprites.push_back(sprite);
    }
    add(std::move(layer), std::move(info));
  }

  std::shared_ptr<Project> project_;
  std::string file_;
  io::Json document_;  ///< Of a level in a file of its own.
  Field level_;
  Map map_;
  LevelArt art_;
  std::optional<std::vector<Field>> layers_;
  std::size_t done_ = 0;
  std::uint64_t cells_ = 0;
  std::uint64_t objects_ = 0;
};

}  // namespace

std::unique_ptr<io::TaskOf<Map>> start_level(std::shared_ptr<Project> project, const Field& level) {
  return std::make_unique<LevelLoader>(std::move(project), level);
}

}  // namespace zoetrope::tiles::ldtk
