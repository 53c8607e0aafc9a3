#include "zoetrope/tiles/map.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/loading.hpp"
#include "zoetrope/tiles/import/tiled/layers.hpp"
#include "zoetrope/tiles/import/tiled/objects.hpp"
#include "zoetrope/tiles/import/tiled/project.hpp"

namespace zoetrope::tiles {
namespace {

using tiled::Element;

Grid read_grid(const Element& map) {
  constexpr int most_px = 16'384;
  Grid grid;
  grid.orientation = static_cast<Orientation>(
      map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
  const int least_px = grid.is_staggered() ? 2 : 1;
  grid.cell_px = {map.required_integer("tilewidth", least_px, most_px),
                  map.required_integer("tileheight", least_px, most_px)};
  const int order = map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  grid.bottom_to_top = order % 2 == 1;
  grid.right_to_left = order >= 2;
  grid.stagger_columns = map.choice("staggeraxis", {"y", "x"}) == 1;
  grid.stagger_even = map.choice("staggerindex", {"odd", "even"}) == 1;
  if (grid.orientation == Orientation::hexagonal)
    grid.hex_side_px = map.integer("hexsidelength", 0, 0, most_px);
  if (grid.orientation == Orientation::oblique) {
    grid.skew_px = {map.integer("skewx", 0, -most_px, most_px), map.integer("skewy", 0, -most_px, most_px)};
    const int cell_area = grid.cell_px.x * grid.cell_px.y;
    if (std::abs(cell_area - grid.skew_px.x * grid.skew_px.y) <= cell_area / 16) {
      map.fail("skewx and skewy squash its cells flat");
    }
  }
  return grid;
}

/// The pixels that Tiled takes a box of cells to cover, before an isometric map is moved right.
Box pixels_of(const Grid& grid, const Box& cells) {
  const Point cell_px = grid.cell_px;
  const Point count = cells.size();
  if (grid.orientation == Orientation::isometric) {
    const Point corner =
        Point{cells.min.x - cells.max.y, cells.min.x + cells.min.y} * cell_px / std::int64_t{2};
    return {corner, corner + (count.x + count.y) * cell_px / std::int64_t{2}};
  }
  if (grid.is_staggered()) {
    const Point pitch = grid.pitch_px();
    const int along = grid.stagger_columns ? 0 : 1;
    Box pixels{cells.min * pitch, cells.max * pitch};
    pixels.max[along] += pitch[along] - grid.hex_side_px;
    if (count[along] > 1) pixels.max[1 - along] += pitch[1 - along] / 2;
    return pixels;
  }
  const Point across = grid.anchor({count.x, -1});
  const Point down = grid.anchor({0, count.y - 1});
  const Point zero{0, 0};
  return Box{glm::min(across, zero) + glm::min(down, zero), glm::max(across, zero) + glm::max(down, zero)}
      .moved(grid.anchor(cells.min - Point{0, 1}));
}

/// `group` with the settings of `element`, a layer or a group inside it, on top.
Layer inside(const Layer& group, const Element& element, tiled::Context& context) {
  constexpr double most_speed = 1e6;
  Layer layer = group;
  layer.name.append(layer.name.empty() ? "" : "/").append(element.text("name").substr(0, 200));
  layer.visible &= element.flag("visible", true);
  layer.speed *= glm::dvec2(element.number("parallaxx", 1), element.number("parallaxy", 1));
  layer.speed = glm::clamp(layer.speed, -most_speed, most_speed);
  layer.offset_px += glm::dvec2(element.number("offsetx", 0), element.number("offsety", 0));
  if (element.tag() == "imagelayer" && !element.has("offsetx") && !element.has("offsety")) {
    layer.offset_px += glm::dvec2(element.number("x", 0), element.number("y", 0));  // Before Tiled 0.15.
  }
  const std::optional<io::Rgba> tint = element.colour("tintcolor");
  if (tint && element.text("tintcolor").find('#') == std::string_view::npos) {
    context.warn(element, "its tint has no #, so it is passed over, as it is in Tiled");
  } else if (tint) {
    layer.tint *= glm::vec4(tint->r, tint->g, tint->b, tint->a) / 255.0F;
  }
  layer.tint.a *= static_cast<float>(std::clamp(element.number("opacity", 1), 0.0, 1.0));
  return layer;
}

}  // namespace

void tiled::Context::warn(const Element& element, std::string_view cause) {
  io::warn(warnings, element.file(), fmt::format("{}: {}", element.describe(), cause));
}

struct MapLoader::State {
  State(const io::FileSource& files, std::string path, WorldCache* shared, io::Warnings& warnings)
      : context(files, std::move(path), shared, warnings), cache(shared) {}

  /// The project is looked for only once a class is used.
  void add_defaults(const std::string& class_name, Properties& properties) {
    const auto nests = [](const Property& property) { return property.type >= Property::Type::group; };
    if (class_name.empty() && std::none_of(properties.all.begin(), properties.all.end(), nests)) return;
    std::shared_ptr<tiled::Project>& known =
        cache != nullptr ? cache->projects[std::string(io::parent(context.path))] : project;
    if (!known) known = std::make_shared<tiled::Project>(context.files, context.path, context.warnings);
    known->add_defaults(class_name, properties, defaults);
  }

  /// After the rest, since an object takes its tile's own properties, and not those of its tile's class.
  void add_all_defaults() {
    add_defaults(context.map.class_name, context.map.properties);
    for (LayerInfo& layer : context.map.layers) {
      for (Object& object : layer.objects) add_defaults(object.class_name, object.properties);
    }
    for (auto& [picture, tile] : context.map.tiles) {
      add_defaults(tile.class_name, tile.properties);
      for (Object& shape : tile.shapes) add_defaults(shape.class_name, shape.properties);
    }
  }

  Box bounds_px() const {
    const Box cells = context.infinite ? filled_cells : Box{.max = size_cells};
    const Box tiles = pixels_of(context.grid, cells.empty() ? Box{.max = {1, 1}} : cells)
                          .moved({static_cast<std::int64_t>(context.grid_origin_x), 0});
    const Box& images = context.image_extent_px;
    return {glm::min(tiles.min, images.min) + offset_margins.min,
            glm::max(tiles.max, images.max) + offset_margins.max};
  }

  void open() {
    document.emplace(context.files.read(context.path), context.path, "map");
    const Element root = document->root();
    if (!root.has("tilewidth") && !root.has("orientation")) {
      throw io::Error(context.path, "is not a Tiled map: it has no orientation and no tilewidth");
    }
    context.grid = read_grid(root);
    context.infinite = root.flag("infinite", false);
    size_cells = {root.required_integer("width", 0, 1 << 24), root.required_integer("height", 0, 1 << 24)};
    if (context.grid.orientation == Orientation::isometric) {
      context.grid_origin_x = static_cast<double>(floor_div(size_cells.y * context.grid.cell_px.x, 2));
    }
    context.map.scene.parallax_origin = {root.number("parallaxoriginx", 0),
                                         root.number("parallaxoriginy", 0)};
    context.map.background = root.colour("backgroundcolor").value_or(io::Rgba{});
    context.map.class_name = root.text("class");
    tiled::read_properties(context.files, root, context.map.properties);

    for (Element tileset = root.child("tileset"); tileset; tileset = tileset.next_alike())
      parts.push_back(tileset);
    tileset_count = parts.size();
    list_layers(root, Layer{}, {}, 0);
  }

  void list_layers(const Element& parent, const Layer& group, const Properties& inherited,
                   std::uint64_t depth) {
    io::limits::nesting.check(depth, context.path);
    for (Element element = parent.first_child(); element; element = element.next()) {
      const std::string_view tag = element.tag();
      if (tag != "group" && tag != "layer" && tag != "objectgroup" && tag != "imagelayer") {
        if (element.has("id") && element.has("name"))
          context.warn(element, "this kind of layer is not drawn");
        continue;
      }
      if (element.has("mode") && element.text("mode") != "normal") {
        context.warn(element,
                     fmt::format("blend mode {} is drawn as normal", element.text("mode").substr(0, 40)));
      }
      Layer layer = inside(group, element, context);
      using Kind = LayerInfo::Kind;
      LayerInfo info{.kind = tag == "layer"         ? Kind::tiles
                             : tag == "objectgroup" ? Kind::objects
                                                    : Kind::image,
                     .class_name = std::string(element.text("class")),
                     .properties = inherited};
      Properties own;
      tiled::read_properties(context.files, element, own);
      add_defaults(info.class_name, own);
      for (Property& property : own.all) info.properties.set(std::move(property));
      io::limits::map_properties.check(info.properties.all.size(), context.path);
      if (tag == "group") {
        list_layers(element, layer, info.properties, depth + 1);
        continue;
      }
      io::limits::map_layers.check(context.map.scene.layers.size() + 1, context.path);
      if (tag == "layer") {
        offset_margins.min = glm::min(offset_margins.min, Point(glm::floor(layer.offset_px)));
        offset_margins.max = glm::max(offset_margins.max, Point(glm::ceil(layer.offset_px)));
      }
      context.map.scene.layers.push_back(std::move(layer));
      context.map.layers.push_back(std::move(info));
      parts.push_back(element);
    }
  }

  /// Returns whether the part is done.
  bool read_part(const Element& element) {
    if (done < tileset_count) {
      context.gids.add(element, context.art.tileset(element, context.grid.cell_px));
      return true;
    }
    Layer& layer = context.map.scene.layers[done - tileset_count];
    if (element.tag() == "objectgroup")
      tiled::read_object_layer(context, element, layer, context.map.layers[done - tileset_count]);
    if (element.tag() == "imagelayer") tiled::read_image_layer(context, element, layer);
    if (element.tag() != "layer") return true;

    if (!tile_reader) tile_reader.emplace(context, element, layer.tiling);
    if (tile_reader->step()) return false;
    tile_reader.reset();
    layer.offset_px.x += context.grid_origin_x;
    filled_cells = hull(filled_cells, layer.tiling.bounds);
    return true;
  }

  tiled::Context context;
  WorldCache* cache;  ///< May be null.
  std::shared_ptr<tiled::Project> project;
  std::uint64_t defaults = 0;
  std::optional<tiled::Document> document;
  std::vector<Element> parts;  ///< The tilesets, then an element for each layer of the scene.
  std::size_t tileset_count = 0;
  std::size_t done = 0;
  std::optional<tiled::TileLayerReader> tile_reader;

  Point size_cells{0, 0};
  Box filled_cells;
  Box offset_margins;
};

MapLoader::MapLoader(const io::FileSource& files, std::string path, std::shared_ptr<WorldCache> cache)
    : cache_(std::move(cache)),
      state_(std::make_unique<State>(files, std::move(path), cache_.get(), warnings_)) {}

MapLoader::~MapLoader() = default;

bool MapLoader::step() {
  State& state = *state_;
  try {
    if (!state.document) {
      state.open();
    } else if (state.done < state.parts.size() && state.read_part(state.parts[state.done])) {
      ++state.done;
    }
  } catch (const tiled::MissingFile&) {
    // The source can then list all that is missing at once.
    for (const Element& part : std::span(state.parts).subspan(state.done)) request_files(state.context, part);
    throw;
  }
  return state.done < state.parts.size();
}

float MapLoader::progress() const {
  return state_->document
             ? static_cast<float>(state_->done + 1) / static_cast<float>(state_->parts.size() + 1)
             : 0;
}

Box MapLoader::bounds_px() {
  State& state = *state_;
  if (!state.document) state.open();
  for (std::size_t part = state.tileset_count; part < state.parts.size(); ++part) {
    const Element& element = state.parts[part];
    if (element.tag() == "imagelayer")
      tiled::read_image_layer(state.context, element,
                              state.context.map.scene.layers[part - state.tileset_count]);
    for (Element chunk = element.child("data").child("chunk"); chunk; chunk = chunk.next_alike()) {
      const Point corner{chunk.integer("x", 0), chunk.integer("y", 0)};
      state.filled_cells =
          hull(state.filled_cells,
               {corner, corner + Point{chunk.integer("width", 0), chunk.integer("height", 0)}});
    }
  }
  return state.bounds_px();
}

Map MapLoader::take() {
  State& state = *state_;
  state.add_all_defaults();
  state.context.map.bounds_px = state.bounds_px();
  Map& map = state.context.map;
  finish_loading(map);
  return std::move(map);
}

Map load_map(const io::FileSource& files, const std::string& path, io::Warnings* warnings) {
  return MapLoader(files, path).result(warnings);
}

}  // namespace zoetrope::tiles
