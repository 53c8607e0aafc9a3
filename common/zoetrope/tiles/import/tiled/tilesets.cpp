#include "zoetrope/tiles/import/tiled/tilesets.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/tiles/import/loading.hpp"
#include "zoetrope/tiles/import/tiled/cells.hpp"
#include "zoetrope/tiles/import/tiled/objects.hpp"

namespace zoetrope::tiles::tiled {
namespace {

constexpr int most_id = ~Tile::flags;
constexpr int most_side = io::limits::image_side.most;

std::optional<glm::dvec2> read_alignment(const Element& tileset) {
  const int index =
      tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                         "right", "bottomleft", "bottom", "bottomright"});
  if (index == 0) return std::nullopt;
  return glm::dvec2(glm::ivec2((index - 1) % 3, (index - 1) / 3)) / 2.0;
}

/// Stretches a tile to its cell, or centres it there at the largest size that keeps its shape.
void fit_to_cell(Picture& picture, glm::ivec2 cell_px, const Tileset& tileset) {
  glm::dvec2 scale = glm::dvec2(cell_px) / glm::dvec2(picture.size);
  if (tileset.keeps_aspect) scale = glm::dvec2(std::min(scale.x, scale.y));
  picture.drawn_size = glm::max(glm::round(glm::dvec2(picture.size) * scale), 1.0);
  const glm::ivec2 spare = (cell_px - picture.drawn_size) / 2;
  const glm::dvec2 offset = glm::clamp(tileset.offset_px * scale, -1.0 * most_side, 1.0 * most_side);
  picture.offset = glm::ivec2(glm::round(offset)) + glm::ivec2(spare.x, -spare.y);
}

}  // namespace

void GidTable::add(const Element& reference, const Tileset& tileset) {
  constexpr std::uint32_t most_low = 1U << 20U;
  const auto first = static_cast<std::uint32_t>(reference.integer("firstgid", 1, 1, most_id));
  by_first_gid_[first] = &tileset;
  const std::uint32_t end = first + (tileset.pictures.empty() ? 0 : tileset.pictures.rbegin()->first + 1);

  low_.resize(std::max<std::size_t>(low_.size(), std::min(end, most_low)));
  const auto next = by_first_gid_.upper_bound(first);
  const std::size_t stop =
      std::min<std::size_t>(low_.size(), next == by_first_gid_.end() ? most_low : next->first);
  for (std::size_t gid = first; gid < stop; ++gid) low_[gid] = tileset.fault ? 0 : find(gid).picture;
}

GidTable::Entry GidTable::find(std::uint32_t gid) const {
  auto owner = by_first_gid_.upper_bound(gid);
  if (owner == by_first_gid_.begin()) return {};
  --owner;
  if (owner->second->fault) throw MissingFile(*owner->second->fault);
  const auto found = owner->second->pictures.find(static_cast<int>(gid - owner->first));
  return found == owner->second->pictures.end() ? Entry{} : Entry{found->second, owner->second};
}

const Tileset& ArtReader::tileset(const Element& reference, glm::ivec2 cell_px) {
  try {
    if (!reference.has("source")) return read(reference, cell_px);
    const std::string path = files_.locate(reference.file(), reference.text("source"));
    const Tileset*& known = tileset_files_[path];
    if (known == nullptr) {
      const Document document(read_named(files_, path, reference), path, "tileset");
      known = &read(document.root(), cell_px);
    }
    return *known;
  } catch (const MissingFile& fault) {
    return tilesets_.emplace_back(Tileset{.fault = fault});
  }
}

const Tileset& ArtReader::read(const Element& element, glm::ivec2 cell_px) {
  Tileset& tileset = tilesets_.emplace_back();
  const Element offset = element.child("tileoffset");
  tileset.offset_px = {offset.integer("x", 0, -most_side, most_side),
                       offset.integer("y", 0, -most_side, most_side)};
  tileset.alignment = read_alignment(element);
  tileset.keeps_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;

  TilesetInfo info{std::string(element.text("name")), static_cast<PictureId>(map_.scene.art.pictures.size())};
  if (const std::optional<int> index = sheet(element.child("image"))) cut_sheet(element, *index, tileset);
  for (Element tile = element.child("tile"); tile; tile = tile.next_alike()) {
    try {
      add_image_tile(tile, tileset);
    } catch (const MissingFile& fault) {
      if (!tileset.fault) tileset.fault = fault;
    }
  }
  if (tileset.fault) return tileset;
  for (Element tile = element.child("tile"); tile; tile = tile.next_alike()) {
    animate(tile, tileset);
    describe(tile, tileset);
  }
  info.ids.resize(map_.scene.art.pictures.size() - info.first, -1);

  const bool sized_to_grid = element.choice("tilerendersize", {"tile", "grid"}) == 1;
  for (const auto& [id, index] : tileset.pictures) {
    Picture& picture = map_.scene.art.pictures[index];
    info.ids[index - info.first] = id;
    picture.offset = tileset.offset_px;
    if (sized_to_grid) fit_to_cell(picture, cell_px, tileset);
  }
  map_.tilesets.push_back(std::move(info));
  return tileset;
}

/// As in Tiled, the image's real size decides the columns, whatever the file says of them.
void ArtReader::cut_sheet(const Element& element, int index, Tileset& tileset) {
  Art& art = map_.scene.art;
  const glm::ivec2 size{element.required_integer("tilewidth", 1, most_side),
                        element.required_integer("tileheight", 1, most_side)};
  const int margin = element.integer("margin", 0, 0, most_side);
  const int spacing = element.integer("spacing", 0, 0, most_side);
  const io::Image& image = art.sheets[index].image;
  const glm::ivec2 count =
      glm::max(glm::ivec2(image.width, image.height) - margin + spacing, 0) / (size + spacing);

  make_room(static_cast<std::uint64_t>(count.x) * count.y, size);
  const PictureId first = art.add_grid(index, {margin, margin}, size, count, spacing);
  for (int id = 0; id < count.x * count.y; ++id)
    tileset.pictures.emplace_hint(tileset.pictures.end(), id, first + id);
}

void ArtReader::add_image_tile(const Element& tile, Tileset& tileset) {
  const std::optional<int> index = sheet(tile.child("image"));
  if (!index) return;
  const Sheet& source = map_.scene.art.sheets[*index];
  const glm::ivec2 whole{source.image.width, source.image.height};
  const glm::ivec2 corner{tile.integer("x", 0, 0, most_side), tile.integer("y", 0, 0, most_side)};
  const glm::ivec2 size{tile.integer("width", whole.x - corner.x, 1, most_side),
                        tile.integer("height", whole.y - corner.y, 1, most_side)};
  if (size.x < 1 || size.y < 1 || corner.x + size.x > whole.x || corner.y + size.y > whole.y) {
    tile.fail(fmt::format("its rectangle lies outside {}, which is {}x{}", source.name, whole.x, whole.y));
  }
  make_room(1, size);
  tileset.pictures[tile.required_integer("id", 0, most_id)] = map_.scene.art.add(*index, corner, size);
}

void ArtReader::animate(const Element& tile, const Tileset& tileset) {
  const Element first = tile.child("animation").child("frame");
  if (!first) return;
  const auto owner = tileset.pictures.find(tile.required_integer("id", 0, most_id));
  if (owner == tileset.pictures.end()) return;
  for (Element frame = first; frame; frame = frame.next_alike()) {
    const auto shown = tileset.pictures.find(frame.required_integer("tileid", 0, most_id));
    if (shown == tileset.pictures.end()) {
      io::warn(warnings_, tile.file(),
               fmt::format("{}: a frame that its tileset lacks is not drawn", tile.describe()));
      continue;
    }
    map_.scene.art.pictures[owner->second].frames.push_back({shown->second, frame.integer("duration", 0, 0)});
  }
}

void ArtReader::describe(const Element& tile, const Tileset& tileset) {
  TileInfo info{.class_name = class_of(tile)};
  read_properties(files_, tile, info.properties);
  for (Element shape = tile.child("objectgroup").child("object"); shape; shape = shape.next_alike())
    info.shapes.push_back(read_object(files_, {shape, shape}, glm::dmat2(1), {}));
  if (info.class_name.empty() && info.properties.all.empty() && info.shapes.empty()) return;
  const auto owner = tileset.pictures.find(tile.required_integer("id", 0, most_id));
  if (owner != tileset.pictures.end()) map_.tiles[owner->second] = std::move(info);
}

std::optional<int> ArtReader::sheet(const Element& image) {
  const bool embedded = image.text("source").empty();
  if (embedded && !image.child("data")) return std::nullopt;
  const std::string path = embedded ? image.file() : files_.locate(image.file(), image.text("source"));
  const std::string key = fmt::format("{}\n{}", path, image.text("trans"));
  if (const auto known = sheet_files_.find(key); known != sheet_files_.end()) return known->second;

  const auto read_file = [&] {
    return embedded ? decode_base64(image.child("data")) : read_named(files_, path, image);
  };
  Sheet decoded = load_sheet(path, read_file, embedded ? nullptr : images_, sheet_pixels_, map_path_);
  if (const std::optional<io::Rgba> clear = image.colour("trans")) {
    std::replace(decoded.image.pixels.begin(), decoded.image.pixels.end(), *clear, io::Rgba{});
  }

  std::vector<Sheet>& sheets = map_.scene.art.sheets;
  sheets.push_back(std::move(decoded));
  const int index = static_cast<int>(sheets.size()) - 1;
  if (!embedded) sheet_files_[key] = index;
  return index;
}

void ArtReader::make_room(std::uint64_t pictures, glm::ivec2 size) {
  io::limits::map_tiles.check(map_.scene.art.pictures.size() - 1 + pictures, map_path_);
  picture_pixels_ += pictures * size.x * size.y;
  io::limits::map_art_pixels.check(picture_pixels_, map_path_);
}

}  // namespace zoetrope::tiles::tiled
