// Tilesets and their images into Art, and from the ids that a map uses to its pictures.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "zoetrope/tiles/import/tiled/document.hpp"
#include "zoetrope/tiles/map.hpp"

namespace zoetrope::tiles::tiled {

/// What tile objects need to know of a tileset.
struct Tileset {
  std::map<int, PictureId> pictures;  ///< By tile id.
  glm::dvec2 offset_px{0, 0};
  std::optional<glm::dvec2>
      alignment;  ///< The point that stands at an object's position; (1, 1) is bottom right.
  bool keeps_aspect = false;
  /// Why it could not be read. That matters only once one of its tiles is used.
  std::optional<MissingFile> fault;
};

/// The tilesets of one map or template.
class GidTable {
 public:
  struct Entry {
    PictureId picture = 0;  ///< 0 if no tileset has the id.
    const Tileset* tileset = nullptr;
  };

  void add(const Element& reference, const Tileset& tileset);

  /// `gid` is without flags. Throws the fault of its tileset.
  Entry find(std::uint32_t gid) const;
  PictureId picture(std::uint32_t gid) const {
    return gid < low_.size() && low_[gid] != 0 ? low_[gid] : find(gid).picture;
  }

 private:
  std::map<std::uint32_t, const Tileset*> by_first_gid_;
  std::vector<PictureId> low_{0};  ///< The answers for the ids that most maps stay under.
};

class ArtReader {
 public:
  ArtReader(const io::FileSource& files, const std::string& map_path, Map& map, WorldCache* images,
            io::Warnings& warnings)
      : files_(files), map_path_(map_path), map_(map), images_(images), warnings_(warnings) {}

  /// From a <tileset> that is one or names one. Each file is read once.
  const Tileset& tileset(const Element& reference, glm::ivec2 cell_px);

  /// The index in Art::sheets of an <image>, with its colour key made clear; none if it has no source.
  std::optional<int> sheet(const Element& image);

  /// Counts new pictures against the limits, before they are added.
  void make_room(std::uint64_t pictures, glm::ivec2 size);

 private:
  const Tileset& read(const Element& element, glm::ivec2 cell_px);
  void cut_sheet(const Element& element, int index, Tileset& tileset);
  void add_image_tile(const Element& tile, Tileset& tileset);
  void animate(const Element& tile, const Tileset& tileset);
  void describe(const Element& tile, const Tileset& tileset);

  const io::FileSource& files_;
  const std::string& map_path_;
  Map& map_;
  WorldCache* images_;  ///< May be null.
  io::Warnings& warnings_;
  std::deque<Tileset> tilesets_;
  std::map<std::string, const Tileset*> tileset_files_;
  std::map<std::string, int> sheet_files_;
  std::uint64_t sheet_pixels_ = 0;
  std::uint64_t picture_pixels_ = 0;
};

}  // namespace zoetrope::tiles::tiled
