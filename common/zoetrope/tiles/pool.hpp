// The technique itself: a fixed number of slots that follow a window across the plane.
//
// Place (x, y) lives in slot (x mod columns, y mod rows). When the window moves on by one column, the column
// that enters lands in the slots of the one that left, and nothing else moves.
#pragma once

#include <vector>

#include "zoetrope/tiles/scene.hpp"

namespace zoetrope::tiles {

class Pool {
 public:
  struct Change {
    std::array<Box, 4> entered;  ///< Strips of places; any may be empty.
    bool regrown = false;        ///< The window outgrew the pool, and every place has a new slot.
  };

  /// Asks the provider for the places that enter, and no others. Allocates only for a window larger than any
  /// before it.
  Change move_to(const Box& window, const Tiling& tiling);

  /// Asks the provider again for one place. Returns false if it is not in the window.
  bool renew(Point place, const Tiling& tiling);

  /// Empties the window, so that the next move asks for all of it.
  void forget() { window_ = {}; }

  const Box& window() const { return window_; }
  glm::ivec2 slots() const { return slots_; }
  glm::ivec2 slot_of(Point place) const { return {wrap(place.x, slots_.x), wrap(place.y, slots_.y)}; }
  Tile in_slot(glm::ivec2 slot) const { return tiles_[index_of(slot)]; }

  /// For a place in the window.
  Tile at(Point place) const {
    const glm::ivec2 slot = first_slot_ + glm::ivec2(place - window_.min);
    return in_slot(
        {slot.x < slots_.x ? slot.x : slot.x - slots_.x, slot.y < slots_.y ? slot.y : slot.y - slots_.y});
  }

  /// How many tiles the provider has been asked for in all.
  std::uint64_t asked() const { return asked_; }

 private:
  std::size_t index_of(glm::ivec2 slot) const { return static_cast<std::size_t>(slot.y) * slots_.x + slot.x; }
  void ask(Point place, const Tiling& tiling);
  void grow_to(glm::ivec2 size);

  std::vector<Tile> tiles_;
  glm::ivec2 slots_{0, 0};
  Box window_;
  glm::ivec2 first_slot_{0, 0};
  std::uint64_t asked_ = 0;
};

}  // namespace zoetrope::tiles
