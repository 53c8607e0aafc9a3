// The pictures of one LDtk level, each added to its map when it is first asked for.
#pragma once

#include "zoetrope/tiles/import/ldtk/project.hpp"

namespace zoetrope::tiles::ldtk {

class LevelArt {
 public:
  LevelArt(Project& project, Map& map) : project_(project), map_(map) {}

  struct Tileset {
    int sheet = -1;  ///< -1 for one that has no image file, as LDtk's own icons have not.
    int side_px = 1;
    int padding_px = 0;
    int pitch_px = 1;
    glm::ivec2 count{};
    PictureId first = 0;
  };

  const Tileset& tileset(const Field& uid);

  /// The tile whose top left corner is here; 0 if the image ends before it.
  static PictureId tile_at(const Tileset& tileset, glm::ivec2 corner_px);

  /// `reference` is a path from the project.
  int sheet(const Field& reference);

  /// What a sheet has of this rectangle; 0 if nothing.
  PictureId part_of(int sheet, glm::ivec2 corner, glm::ivec2 size);

  /// A square of one colour.
  PictureId square(io::Rgba colour, int side_px);

 private:
  void describe_tiles(const Field& definition, const Tileset& tileset);
  void make_room(std::uint64_t pictures, glm::ivec2 size);

  Project& project_;
  Map& map_;
  std::map<int, Tileset> tilesets_;
  std::map<std::string, int> sheets_;
  std::map<std::array<int, 5>, PictureId> parts_;
  std::map<std::array<int, 5>, PictureId> squares_;
  std::uint64_t sheet_pixels_ = 0;
  std::uint64_t picture_pixels_ = 0;
};

}  // namespace zoetrope::tiles::ldtk
