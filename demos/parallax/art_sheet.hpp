// One of the demo's sheets, scaled once so that a pixel of art is a pixel of the display.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "zoetrope/io/files.hpp"
#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::parallax {

/// The side of a tile of our own art, in design pixels.
inline constexpr int cell_side = 64;

/// A drawing cut into cells, row by row. Clear cells are picture 0.
struct Cut {
  int columns = 0;
  std::vector<tiles::PictureId> pictures;

  int rows() const { return static_cast<int>(pictures.size()) / columns; }
  tiles::Tile operator[](std::size_t index) const { return {pictures[index]}; }

  /// Nothing, above or below the drawing.
  tiles::Tile at(std::int64_t column, std::int64_t row, bool mirrored) const;
};

/// Lengths are in design pixels, and those of the art are multiples of 8.
class ArtSheet {
 public:
  ArtSheet(const io::FileSource& assets, const std::string& name, int eighths, tiles::Art& art);

  double scale() const { return eighths_ / 8.0; }
  glm::ivec2 pixels(glm::ivec2 design) const { return design * eighths_ / 8; }

  Cut cut(const std::string& name, glm::ivec2 cell);

  /// A new picture that shows `frames` of `cut` in turn: each is an index and a duration in milliseconds.
  tiles::Tile animation(const Cut& cut, const std::vector<glm::ivec2>& frames);

  /// With its centre at `position`.
  tiles::Sprite sprite(tiles::Tile tile, glm::dvec2 position) const;
  tiles::Sprite sprite(const std::string& name, glm::dvec2 position);

  /// Starts a tiling whose palette is every picture added since the last call.
  tiles::Tiling tiling(int cell);

 private:
  struct Region {
    glm::ivec2 corner;
    glm::ivec2 size;
  };

  tiles::Art& art_;
  int eighths_;
  std::map<std::string, Region> regions_;
  std::vector<tiles::PictureId> palette_;
};

}  // namespace zoetrope::parallax
