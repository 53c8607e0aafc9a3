// A layer's tiles in memory.
#pragma once

#include <optional>
#include <unordered_map>

#include "zoetrope/io/random.hpp"
#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

/// In blocks of 16x16, of which only those with a tile exist. Empty space costs nothing, and
/// an infinite map's chunks may lie anywhere.
class StoredTiles final : public Provider {
 public:
  static constexpr std::int64_t side = 16;
  using Block = std::array<Tile, side * side>;

  static Box block_around(Point cell) {
    const Point corner{cell.x & -side, cell.y & -side};
    return {corner, corner + side};
  }

  Tile tile_at(Point cell) override {
    const auto found = blocks_.find(block_around(cell).min);
    return found == blocks_.end() ? Tile{} : found->second[index_of(cell)];
  }

  /// The cells of the blocks that hold any tile.
  double cells() const { return static_cast<double>(blocks_.size()) * side * side; }

  /// A filled cell of nearly the least `distance`: the best one in the block whose middle is best.
  template <class Distance>
  std::optional<Point> nearest(Distance distance) const {
    const auto block = std::min_element(blocks_.begin(), blocks_.end(), [&](const auto& a, const auto& b) {
      return distance(a.first + side / 2) < distance(b.first + side / 2);
    });
    std::optional<Point> best;
    if (block == blocks_.end()) return best;
    io::for_each_point(block_around(block->first), [&](Point cell) {
      if (block->second[index_of(cell)].picture() != 0 && (!best || distance(cell) < distance(*best)))
        best = cell;
    });
    return best;
  }

  /// From `cell` to the end of its block's row.
  Tile* row_from(Point cell) { return &blocks_[block_around(cell).min][index_of(cell)]; }

 private:
  struct Hash {
    std::size_t operator()(Point p) const {
      return io::scramble(static_cast<std::uint64_t>(p.y) * 0x9E3779B1 + p.x);
    }
  };

  static std::size_t index_of(Point cell) { return (cell.y & (side - 1)) * side + (cell.x & (side - 1)); }

  std::unordered_map<Point, Block, Hash> blocks_;
};

}  // namespace zoetrope::tiles
