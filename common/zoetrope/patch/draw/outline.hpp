// A frame's shape as horizontal bands, so that a batch need not shade what is clear, or behind what is
// opaque.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

/// From `left` up to `right`.
struct Span {
  int left = 0;
  int right = 0;

  bool empty() const { return right <= left; }
};

inline Span hull(Span a, Span b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.left, b.left), std::max(a.right, b.right)};
}

inline Span intersection(Span a, Span b) { return {std::max(a.left, b.left), std::min(a.right, b.right)}; }

inline constexpr int band_count = 20;
using Bands = std::array<Span, band_count>;

/// The y at which a band starts.
inline int band_top(int band, int height) { return height * band / band_count; }

/// Opaque spans hold this many texels beyond their bands, so that no seam is left between them.
inline constexpr int band_overlap = 2;

/// In full-size pixels, for one mip level with filtering.
struct Outline {
  Bands visible;  ///< All else is clear.
  Bands opaque;
  io::Rect box;  ///< Holds what is visible at this level and the one before.
};

/// One for each frame. The pack is in Layout::cells. `finer` has those of the level before, if there is one.
/// It reads each stored cell once, and no frame's pixels.
std::vector<Outline> outlines_of(const Pack& pack, std::size_t level, std::span<const Outline> finer);

}  // namespace zoetrope::patch
