#include "zoetrope/tiles/import/ldtk/level_art.hpp"

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/picture.hpp"

namespace zoetrope::tiles::ldtk {

void LevelArt::make_room(std::uint64_t pictures, glm::ivec2 size) {
  io::limits::map_tiles.check(map_.scene.art.pictures.size() - 1 + pictures, project_.path);
  io::limits::map_art_pixels.check(picture_pixels_ += pictures * size.x * size.y, project_.path);
}

int LevelArt::sheet(const Field& reference) {
  const std::string path = project_.files.locate(project_.path, reference.text());
  if (const auto known = sheets_.find(path); known != sheets_.end()) return known->second;
  const auto read_file = [&] {
    try {
      return project_.files.read(path);
    } catch (const io::Error& error) {
      throw io::Error(project_.path, error.what());
    }
  };
  std::vector<Sheet>& sheets = map_.scene.art.sheets;
  sheets.push_back(load_sheet(path, read_file, &project_.images, sheet_pixels_, project_.path));
  return sheets_[path] = static_cast<int>(sheets.size()) - 1;
}

const LevelArt::Tileset& LevelArt::tileset(const Field& uid) {
  constexpr int most_side = io::limits::image_side.most;
  const Field& definition = Project::definition(project_.tilesets, uid);
  const auto [entry, is_new] = tilesets_.try_emplace(uid.integer());
  Tileset& own = entry->second;
  if (!is_new || !definition["relPath"].exists()) return own;

  const auto length = [&](const char* key) {
    return definition[key].exists() ? definition[key].integer(0, most_side) : 0;
  };
  own = {.sheet = sheet(definition["relPath"]),
         .side_px = definition["tileGridSize"].integer(1, most_side),
         .padding_px = length("padding")};
  own.pitch_px = own.side_px + length("spacing");
  std::vector<Sheet>& sheets = map_.scene.art.sheets;
  const glm::ivec2 size(sheets[own.sheet].image.width, sheets[own.sheet].image.height);
  const glm::ivec2 whole_tiles = glm::max(size - own.padding_px + length("spacing"), 0) / own.pitch_px;
  own.count =
      glm::max(whole_tiles, (glm::max(size - 2 * own.padding_px, 0) + own.pitch_px - 1) / own.pitch_px);
  make_room(static_cast<std::uint64_t>(own.count.x) * own.count.y, glm::ivec2(own.side_px));
  if (own.count != whole_tiles) {  // The tiles at the image's edge are filled out with clear pixels.
    const glm::ivec2 room = glm::max(size, own.padding_px + own.count * own.pitch_px - length("spacing"));
    io::limits::map_art_pixels.check(sheet_pixels_ += std::uint64_t{1} * room.x * room.y, project_.path);
    Sheet padded{sheets[own.sheet].name, io::Image(room.x, room.y)};
    io::paste(sheets[own.sheet].image, {0, 0, size.x, size.y}, padded.image, 0, 0);
    own.sheet = static_cast<int>(sheets.size());
    sheets.push_back(std::move(padded));
  }
  own.first = map_.scene.art.add_grid(own.sheet, glm::ivec2(own.padding_px), glm::ivec2(own.side_px),
                                      own.count, length("spacing"));
  describe_tiles(definition, own);
  return own;
}

/// A tile's enum tags become flags, and its custom data the text "data".
void LevelArt::describe_tiles(const Field& definition, const Tileset& tileset) {
  const int columns =
      definition["__cWid"].exists() ? definition["__cWid"].integer(0, 1 << 15) : tileset.count.x;
  TilesetInfo& info =
      map_.tilesets.emplace_back(TilesetInfo{definition["identifier"].text_or(""), tileset.first});
  io::for_each_point({.max = tileset.count},
                     [&](Point at) { info.ids.push_back(static_cast<int>(at.y * columns + at.x)); });

  const auto set = [&](const Field& id, Property property) {
    const glm::ivec2 at(id.integer(0) % std::max(columns, 1), id.integer(0) / std::max(columns, 1));
    if (at.x >= tileset.count.x || at.y >= tileset.count.y) return;
    map_.tiles[tileset.first + at.y * tileset.count.x + at.x].properties.set(std::move(property));
  };
  for (const Field& tag : definition["enumTags"].items()) {
    for (const Field& id : tag["tileIds"].items())
      set(id,
          {.name = tag["enumValueId"].text(), .type = Property::Type::boolean, .text = "true", .number = 1});
  }
  for (const Field& data : definition["customData"].items())
    set(data["tileId"], {.name = "data", .text = data["data"].text()});
}

PictureId LevelArt::tile_at(const Tileset& tileset, glm::ivec2 corner_px) {
  const glm::ivec2 at = (corner_px - tileset.padding_px) / tileset.pitch_px;
  return Box{.max = tileset.count}.contains(at) ? tileset.first + at.y * tileset.count.x + at.x : 0;
}

PictureId LevelArt::part_of(int sheet, glm::ivec2 corner, glm::ivec2 size) {
  if (sheet < 0) return 0;
  const io::Image& image = map_.scene.art.sheets[sheet].image;
  const Box part =
      io::intersection({corner, Point(corner) + Point(size)}, {.max = {image.width, image.height}});
  if (part.empty()) return 0;
  PictureId& known = parts_[{sheet, corner.x, corner.y, size.x, size.y}];
  if (known == 0) {
    make_room(1, part.size());
    known = map_.scene.art.add(sheet, part.min, part.size());
  }
  return known;
}

PictureId LevelArt::square(io::Rgba colour, int side_px) {
  PictureId& known = squares_[{colour.r, colour.g, colour.b, colour.a, side_px}];
  if (known == 0) {
    make_room(1, glm::ivec2(side_px));
    Art& art = map_.scene.art;
    art.sheets.push_back({project_.path, io::Image(side_px, side_px, colour)});
    known = art.add(static_cast<int>(art.sheets.size()) - 1, {0, 0}, glm::ivec2(side_px));
  }
  return known;
}

}  // namespace zoetrope::tiles::ldtk
