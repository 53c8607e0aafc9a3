#include "zoetrope/tiles/pool.hpp"

namespace zoetrope::tiles {

Pool::Change Pool::move_to(const Box& window, const Tiling& tiling) {
  const Change change{.entered = difference(window, window_),
                      .regrown = window.size().x > slots_.x || window.size().y > slots_.y};
  if (change.regrown) grow_to(window.size());

  for (const Box& strip : change.entered) io::for_each_point(strip, [&](Point place) { ask(place, tiling); });
  window_ = window;
  if (!window.empty()) first_slot_ = slot_of(window.min);
  return change;
}

bool Pool::renew(Point place, const Tiling& tiling) {
  if (window_.contains(place)) ask(place, tiling);
  return window_.contains(place);
}

void Pool::ask(Point place, const Tiling& tiling) {
  const Point cell = tiling.grid.cell_of(place);
  const bool inside = tiling.bounds.contains(cell);
  tiles_[index_of(slot_of(place))] = inside ? tiling.provider->tile_at(cell) : Tile{};
  asked_ += inside ? 1 : 0;
}

void Pool::grow_to(glm::ivec2 size) {
  // Growing again means a zoom or a resize, which will go on; some room to spare saves doing it every frame.
  constexpr int smallest_texture_limit = 2048;
  const Pool before = *this;
  for (const int axis : {0, 1}) {
    if (size[axis] <= slots_[axis]) continue;
    slots_[axis] = std::max({size[axis], std::min(slots_[axis] * 5 / 4, smallest_texture_limit), 1});
  }
  tiles_.assign(static_cast<std::size_t>(slots_.x) * slots_.y, Tile{});
  io::for_each_point(window_, [&](Point place) { tiles_[index_of(slot_of(place))] = before.at(place); });
}

}  // namespace zoetrope::tiles
