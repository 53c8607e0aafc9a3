// What there is to draw: layers of tiles and sprites on a plane, where x runs right and y runs down. Plain
// data, with no GL in it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <glm/vec4.hpp>

#include "zoetrope/io/box.hpp"
#include "zoetrope/io/image.hpp"
#include "zoetrope/scene/camera.hpp"

namespace zoetrope::tiles {

using Point = glm::vec<2, std::int64_t>;

/// A bound that no view reaches.
inline constexpr std::int64_t endless = std::int64_t{1} << 45;

/// Rounds down on both sides of zero, where `/` rounds toward it. `divisor` is positive.
constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t ceil_div(std::int64_t value, std::int64_t divisor) {
  return -floor_div(-value, divisor);
}

/// In [0, divisor), for negative values too.
constexpr std::int64_t wrap(std::int64_t value, std::int64_t divisor) {
  return value - floor_div(value, divisor) * divisor;
}

/// From `min` up to, and not including, `max`.
using Box = io::GridBox;

/// An index into Art::pictures. Picture 0 is nothing.
using PictureId = std::uint32_t;

/// A picture and how it is flipped, in Tiled's bits: Tile{grass | Tile::flip_x}.
struct Tile {
  static constexpr std::uint32_t flip_x = 1U << 31U;
  static constexpr std::uint32_t flip_y = 1U << 30U;
  /// Swaps x and y, before the other flips. On a hexagonal grid it turns by 60 degrees, after them.
  static constexpr std::uint32_t flip_diagonal = 1U << 29U;
  /// On a hexagonal grid only.
  static constexpr std::uint32_t turn_120 = 1U << 28U;
  static constexpr std::uint32_t flags = flip_x | flip_y | flip_diagonal | turn_120;

  std::uint32_t bits = 0;

  PictureId picture() const { return bits & ~flags; }
  bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
  bool operator==(const Tile&) const = default;
};

/// The seam between the library and a game's own world: which tile belongs in a cell.
class Provider {
 public:
  virtual ~Provider() = default;

  /// Called while drawing, once for each cell that enters the layer's pool, and never for one outside the
  /// layer's bounds. A cell that leaves and comes back is asked for again.
  virtual Tile tile_at(Point cell) = 0;
};

/// A provider from a function of a cell.
template <class Function>
std::shared_ptr<Provider> make_provider(Function function) {
  struct Adapter final : Provider {
    explicit Adapter(Function wrapped) : call(std::move(wrapped)) {}
    Tile tile_at(Point cell) override { return call(cell); }
    Function call;
  };
  return std::make_shared<Adapter>(std::move(function));
}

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
  /// The point that it is sorted by among actors, as a share of its size. Loading sets it to the middle of a
  /// tile's collision shapes.
  std::optional<glm::dvec2> feet{};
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

/// Where cells lie on the plane, in each of Tiled's orientations, and in which order they are drawn. A *cell*
/// is a map's own coordinate. A *place* is the same cell counted in columns and rows that run along the
/// screen, so that a box of places covers a view without waste. They differ only on an isometric grid.
enum class Orientation { orthogonal, isometric, staggered, hexagonal, oblique };

struct Grid {
  Orientation orientation = Orientation::orthogonal;
  glm::ivec2 cell_px{32, 32};  ///< At least 1; on a staggered or hexagonal grid, at least 2.

  // Orthogonal and oblique grids
  bool right_to_left = false;
  bool bottom_to_top = false;
  glm::ivec2 skew_px{0, 0};  ///< Oblique: how far each row moves in x, and each column in y.

  // Staggered and hexagonal grids
  bool stagger_columns = false;  ///< Every other column moves down; otherwise every other row moves right.
  bool stagger_even = false;     ///< The even ones move; otherwise the odd ones.
  int hex_side_px = 0;

  bool is_staggered() const {
    return orientation == Orientation::staggered || orientation == Orientation::hexagonal;
  }
  bool is_moved(std::int64_t index) const { return (index % 2 == 0) == stagger_even; }

  /// The distance from one place to the next.
  glm::dvec2 pitch_px() const;

  Point cell_of(Point place) const;
  Point place_of(Point cell) const { return places_of({cell, cell + Point{1, 1}}).min; }

  /// The middle of a cell, and the cell whose rectangle, diamond or hexagon holds a point, in the layer's
  /// pixels.
  glm::dvec2 centre_of(Point cell) const;
  Point cell_at(glm::dvec2 point_px) const;

  /// The smallest box of places that holds these cells.
  Box places_of(const Box& cells) const;

  /// The bottom left corner of a place, in pixels, where its tile stands.
  Point anchor(Point place) const;
  /// Holds every place whose anchor is in `pixels`.
  Box places_anchored_in(const Box& pixels) const;
  /// The most columns and rows that places_anchored_in gives for a box of this size, wherever it lies.
  Point most_places(Point size_px) const;

  /// Visits the places back to front.
  template <class Visit>
  void in_drawing_order(const Box& places, Visit visit) const {
    const bool ordered = orientation == Orientation::orthogonal || orientation == Orientation::oblique;
    const bool interleaved = is_staggered() && stagger_columns;
    const Point size = places.size();
    for (std::int64_t row = 0; row < size.y; ++row) {
      const std::int64_t y = ordered && bottom_to_top ? places.max.y - 1 - row : places.min.y + row;
      for (int pass = 0; pass < (interleaved ? 2 : 1); ++pass) {
        for (std::int64_t column = 0; column < size.x; ++column) {
          const std::int64_t x = ordered && right_to_left ? places.max.x - 1 - column : places.min.x + column;
          if (!interleaved || is_moved(x) == (pass == 1)) visit(Point{x, y});
        }
      }
    }
  }
};

/// A picture that rides a layer, free of its grid. Lengths are in the layer's pixels.
struct Sprite {
  Tile tile;  ///< Flips mirror the picture inside the sprite's box.
  glm::dvec2 position{0, 0};
  glm::dvec2 size{0, 0};
  glm::dvec2 pivot{0, 0};       ///< The point that lies at `position`, from the box's top left corner.
  double rotation_degrees = 0;  ///< Clockwise about the pivot.
  float opacity = 1;

  /// The point of the layer at this share of the way across and down its box.
  glm::dvec2 point_at(glm::dvec2 share) const;
};

/// A layer's tiles. A renderer reads this when it is made.
struct Tiling {
  std::shared_ptr<Provider> provider;  ///< Null for a layer of sprites alone.
  Grid grid;
  /// The cells that may hold a tile. A band: {{-endless, 8}, {endless, 12}}.
  Box bounds{{-endless, -endless}, {endless, endless}};
  /// The pictures that the provider gives; if empty, any. They set how far a tile can reach out of its cell.
  std::vector<PictureId> palette;
  bool turns = false;  ///< Whether it may set Tile::flip_diagonal or Tile::turn_120.
};

/// All but `tiling` may change from frame to frame.
struct Layer {
  std::string name;
  bool visible = true;
  glm::dvec2 speed{1, 1};  ///< Tiled's parallax factor: 0 is fixed to the view, 1 moves with the world.
  glm::dvec2 offset_px{0, 0};
  glm::vec4 tint{1, 1, 1, 1};  ///< Straight alpha, which is the layer's opacity.
  Tiling tiling;
  std::vector<Sprite> sprites;        ///< Drawn in order, over the tiles.
  glm::dvec2 sprite_period_px{0, 0};  ///< Along an axis where this is 1 or more, the sprites repeat.

  /// With parallax on, as LDtk has it: the layer is scaled about its top left corner, and then moved.
  double parallax_scale = 1;
  glm::dvec2 parallax_shift_px{0, 0};

  std::optional<Box> clip_px{};  ///< Nothing is drawn outside it. In the layer's pixels, before its offset.
};

struct Scene {
  Art art;
  std::vector<Layer> layers;         ///< Back to front.
  glm::dvec2 parallax_origin{0, 0};  ///< With the view centred here, no layer is shifted.
};

/// The room that a layer's tiles take.
struct Footprint {
  Box reach;                ///< The pixels that a tile may cover, from its anchor.
  bool fills_cell = false;  ///< The grid is orthogonal and every tile is exactly its cell.
  bool animated = false;

  bool operator==(const Footprint&) const = default;
};

Footprint footprint_of(const Tiling& tiling, const Art& art);

inline constexpr double most_zoom = 32;

struct View {
  /// In the world's pixels. Never rounded, so what snapping leaves over is carried to the next frame.
  glm::dvec2 centre{0, 0};
  glm::ivec2 size_px{1280, 720};  ///< In device pixels.
  double zoom = 1;                ///< Device pixels to a pixel of art; kept from least_zoom to most_zoom.
  bool snap = true;               ///< Each layer moves by whole device pixels.
  bool parallax = true;           ///< If not, every layer moves at speed 1.
};

/// Keeps a view within 16,384 pixels and 2,000 cells of any layer.
double least_zoom(const Scene& scene, glm::ivec2 size_px);

/// Converts between the screen and the map's pixels exactly as this layer is drawn, with its parallax and
/// snapping. Sprites that are drawn with it keep still against the layer.
scene::Camera2D camera_of(const Scene& scene, const Layer& layer, const View& view);

}  // namespace zoetrope::tiles
