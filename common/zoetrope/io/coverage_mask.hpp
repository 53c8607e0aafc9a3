// For occlusion culling: one bit for each pixel of a view, set where something nearer is known to cover all
// of it.
#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>

namespace zoetrope::io {

/// The points p for which (p - centre)ᵀ S⁻¹ (p - centre) ≤ 1, where S is the matrix (xx, xy; xy, yy).
struct Ellipse {
  glm::vec2 centre{};
  float xx = 0;
  float xy = 0;
  float yy = 0;
};

struct Parallelogram {
  glm::vec2 corner{};
  glm::vec2 first_side{};
  glm::vec2 second_side{};
};

class CoverageMask {
 public:
  /// A larger view is covered by cells of more than a pixel.
  static constexpr int most_width = 2048;
  static constexpr int most_height = 1024;

  /// Uncovers everything. The size is rounded down to whole cells.
  void reset(glm::vec2 size_px);
  glm::vec2 size() const { return size_; }

  /// Covers the cells that are wholly within it.
  void cover(const Ellipse& ellipse);
  void cover(const Parallelogram& shape);

  /// Whether all cells that the rectangle touches are covered. What is outside the view counts as covered.
  bool covers(glm::vec2 low, glm::vec2 high) const;

  /// From the first column up to the end of the last in which the rectangle touches an uncovered cell, or
  /// zeros.
  glm::ivec2 open_columns(glm::vec2 low, glm::vec2 high) const;

 private:
  using Word = std::uint64_t;

  template <class ChordAt>
  void cover_convex(float bottom, float top, ChordAt chord_at);

  /// Words are stored in columns, since a shape is mostly one word wide and many rows high.
  std::size_t index_of(int word, int row) const { return static_cast<std::size_t>(word) * height_ + row; }

  glm::vec2 size_{};
  std::size_t height_ = 0;
  std::vector<Word> words_ = std::vector<Word>(most_width / 64 * most_height);
};

}  // namespace zoetrope::io
