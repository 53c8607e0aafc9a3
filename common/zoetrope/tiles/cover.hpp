// Which pixels of the screen opaque tiles have already claimed, going from the front layer to the back.
//
// The screen is kept as horizontal bands, each with one bit a pixel, so the work follows the number of tile
// rows rather than the height. It needs no depth buffer, and what is cut away is never rasterised.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace zoetrope::tiles {

/// In device pixels, `max` not included.
struct ScreenBox {
  glm::ivec2 min{0, 0};
  glm::ivec2 max{0, 0};
};

class Cover {
 public:
  /// Starts a frame with nothing covered. Allocates only for a screen larger than any before it.
  void reset(glm::ivec2 size_px);

  /// Says that the current row has something to draw from `left` up to `right`.
  void add_run(int left, int right, bool is_opaque);

  /// Ends the current row, which spans `top` up to `bottom`. Adds to `shown` what it draws, less the columns
  /// that are covered all the way down, then takes its opaque runs into the cover. If the row before it in
  /// `shown` is alike, that one is made taller instead. Returns false if `shown` ran out of capacity.
  bool end_row(int top, int bottom, std::vector<ScreenBox>& shown);

 private:
  using Bits = std::span<std::uint64_t>;

  Bits line(int y) { return {&bits_[static_cast<std::size_t>(y) * words_], words_}; }
  Bits drawn() { return line(size_px_.y); }
  Bits opaque() { return line(size_px_.y + 1); }
  Bits covered() { return line(size_px_.y + 2); }
  void start_band_at(int y);
  bool add_boxes(int top, int bottom, std::vector<ScreenBox>& shown);

  glm::ivec2 size_px_{0, 0};
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;  ///< A line for each y, valid where a band starts, and three to work in.
  std::vector<std::uint8_t> starts_band_;
};

}  // namespace zoetrope::tiles
