// The seam between the library and a game's own world: which tile belongs in a cell.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "zoetrope/tiles/box.hpp"

namespace zoetrope::tiles {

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

}  // namespace zoetrope::tiles
