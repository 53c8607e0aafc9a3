// The pictures that tiles and sprites show, and the images that they are cut from.
#pragma once

#include <string>
#include <vector>

#include "zoetrope/io/image.hpp"
#include "zoetrope/tiles/provider.hpp"

namespace zoetrope::tiles {

struct Sheet {
  std::string name;  ///< For messages.
  io::Image image;   ///< Straight alpha.
};

struct AnimationFrame {
  PictureId picture = 0;
  int duration_ms = 0;
};

struct Picture {
  int sheet = 0;
  glm::ivec2 corner{0, 0};  ///< The part of the sheet that it shows.
  glm::ivec2 size{0, 0};
  glm::ivec2 drawn_size{0, 0};         ///< As a tile, in the layer's pixels.
  glm::ivec2 offset{0, 0};             ///< As a tile: from its cell's bottom left corner to its own.
  std::vector<AnimationFrame> frames;  ///< If there are any, they are shown in its place, in a loop.
};

struct Art {
  std::vector<Sheet> sheets;
  std::vector<Picture> pictures{Picture{}};

  /// Adds a part of a sheet, drawn at its own size.
  PictureId add(int sheet, glm::ivec2 corner, glm::ivec2 size);

  /// Adds `count` columns and rows of equal pictures, row by row, and returns the first.
  PictureId add_grid(int sheet, glm::ivec2 corner, glm::ivec2 size, glm::ivec2 count, int spacing = 0);

  /// The picture whose pixels `id` shows at this time.
  PictureId frame_at(PictureId id, double seconds) const;
};

enum class Opacity : std::uint8_t { clear, partial, opaque };

/// For each picture, from its pixels. An animated one is clear or opaque only if all its frames are.
std::vector<Opacity> find_opacities(const Art& art);

/// Of the picture's own pixels, whatever its frames.
Opacity opacity_of(const Art& art, const Picture& picture);

}  // namespace zoetrope::tiles
