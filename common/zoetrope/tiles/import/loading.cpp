#include "zoetrope/tiles/import/loading.hpp"

#include <charconv>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/queries.hpp"
#include "zoetrope/tiles/stored_tiles.hpp"

namespace zoetrope::tiles {
namespace {

/// Where a layer of stored tiles has one near this point of the map.
std::optional<glm::dvec2> tile_near(const Layer& layer, glm::dvec2 point_px) {
  const auto* stored = dynamic_cast<const StoredTiles*>(layer.tiling.provider.get());
  if (stored == nullptr) return std::nullopt;
  const Grid& grid = layer.tiling.grid;
  const auto place_of = [&](Point cell) {
    return glm::dvec2(grid.anchor(grid.place_of(cell))) + layer.offset_px;
  };
  const std::optional<Point> cell =
      stored->nearest([&](Point one) { return glm::distance(place_of(one), point_px); });
  return cell ? std::optional(place_of(*cell)) : std::nullopt;
}

glm::dvec2 content_near(const Scene& scene, glm::dvec2 point_px) {
  std::optional<glm::dvec2> nearest;
  const auto consider = [&](glm::dvec2 place) {
    if (!nearest || glm::distance(place, point_px) < glm::distance(*nearest, point_px)) nearest = place;
  };
  for (const Layer& layer : scene.layers) {
    if (!layer.visible || layer.tint.a == 0) continue;
    if (const std::optional<glm::dvec2> tile = tile_near(layer, point_px)) consider(*tile);
    for (const Sprite& sprite : layer.sprites) consider(sprite.position + layer.offset_px);
  }
  return nearest.value_or(point_px);
}

}  // namespace

const io::Image* WorldCache::find(const std::string& path) {
  const auto found =
      std::find_if(sheets_.begin(), sheets_.end(), [&](const Sheet& sheet) { return sheet.name == path; });
  if (found == sheets_.end()) return nullptr;
  sheets_.splice(sheets_.begin(), sheets_, found);
  return &found->image;
}

void WorldCache::keep(const Sheet& sheet) {
  constexpr std::size_t most_pixels = 4096 * 4096;
  sheets_.push_front(sheet);
  std::size_t pixels = 0;
  sheets_.remove_if([&](const Sheet& one) { return (pixels += one.image.pixels.size()) > most_pixels; });
}

Sheet load_sheet(const std::string& path, const std::function<io::Bytes()>& read_file, WorldCache* cache,
                 std::uint64_t& pixels, const std::string& map_path) {
  if (const io::Image* known = cache != nullptr ? cache->find(path) : nullptr) {
    io::limits::map_art_pixels.check(pixels += known->pixels.size(), map_path);
    return {path, *known};
  }
  const io::Bytes file = read_file();
  const io::ImageSize size = io::image_size(file, path);
  io::limits::map_art_pixels.check(pixels += static_cast<std::uint64_t>(size.width) * size.height, map_path);
  Sheet sheet{path, io::decode_image(file, path)};
  if (cache != nullptr) cache->keep(sheet);
  return sheet;
}

std::optional<io::Rgba> parse_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t value = 0;
  const char* end = text.data() + text.size();
  if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, value, 16).ptr != end)
    return std::nullopt;
  if (text.size() == 6) value |= 0xFF000000;
  const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
  return io::Rgba{channel(16), channel(8), channel(0), channel(24)};
}

Shape box_of(const Sprite& sprite) {
  return {.points = {sprite.point_at({0, 0}), sprite.point_at({1, 0}), sprite.point_at({1, 1}),
                     sprite.point_at({0, 1})}};
}

void finish_loading(Map& map) {
  map.content_px = content_near(map.scene, glm::dvec2(map.bounds_px.min + map.bounds_px.max) / 2.0);
  for (const auto& [id, tile] : map.tiles) {
    Area footing;
    for (const Object& collision : tile.shapes) {
      for (const glm::dvec2 point : collision.shape.points) footing.add(point);
    }
    Picture& picture = map.scene.art.pictures[id];
    if (!footing.empty()) picture.feet = footing.centre() / glm::dvec2(glm::max(picture.size, 1));
  }
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    const Tiling& tiling = map.scene.layers[layer].tiling;
    if (tiling.provider) map.layers[layer].reach = footprint_of(tiling, map.scene.art).reach;
    index_objects(map, layer);
  }
}

}  // namespace zoetrope::tiles
