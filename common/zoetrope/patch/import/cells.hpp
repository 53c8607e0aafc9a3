// Cutting pictures into square cells, and keeping each distinct cell once.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/patch/pack.hpp"

namespace zoetrope::patch {

/// stored_size() rows of stored_size() premultiplied pixels.
using Cell = std::span<const io::Rgba>;

bool is_empty(Cell cell);
std::size_t hash_of(Cell cell);

class CellCutter {
 public:
  explicit CellCutter(CellShape shape);

  /// Calls visit(column, row, cell) for each cell of `image` that holds a pixel of `area`.
  /// Beyond its edges the image repeats its last column and row.
  template <class Visit>
  void cut(const io::Image& image, const io::Rect& area, Visit visit) {
    if (area.empty()) return;
    for (int row = first_cell(area.y); row < shape_.cells_across(area.bottom()); ++row) {
      for (int column = first_cell(area.x); column < shape_.cells_across(area.right()); ++column) {
        visit(column, row, cut_one(image, column, row));
      }
    }
  }

 private:
  int first_cell(int pixel) const { return pixel > 0 ? (pixel - shape_.border) / shape_.size : 0; }
  Cell cut_one(const io::Image& image, int column, int row);

  CellShape shape_;
  std::vector<io::Rgba> pixels_;
};

/// For each cell of a picture, its number in a CellSet.
using CellNumbers = io::Raster<std::uint32_t>;

class CellSet {
 public:
  /// The number of every wholly transparent cell. The others count from 1.
  static constexpr std::uint32_t empty = 0;

  explicit CellSet(CellShape shape) : shape_(shape), cutter_(shape) {}

  /// Cuts up `image` and adds the cells that are new. It is quickest when `image` is like the one before.
  const CellNumbers& add(const io::Image& image) { return add(image, bounds(image)); }

  /// The same for an image that is known to equal the one before outside `changed`.
  const CellNumbers& add(const io::Image& image, const io::Rect& changed);

  /// Writes a cell, with its border, into `target` from (x, y) on.
  void paste_cell(std::uint32_t number, io::Image& target, int x, int y) const;

  std::uint32_t count() const { return count_; }
  std::uint64_t bytes() const { return count_ * io::image_bytes(shape_.stored_size(), shape_.stored_size()); }
  CellShape shape() const { return shape_; }

 private:
  std::uint32_t number_of(Cell cell);

  CellShape shape_;
  CellCutter cutter_;
  std::uint32_t count_ = 0;
  std::vector<io::Image> strips_;  ///< Columns of cells; the set grows without ever moving one.
  std::unordered_multimap<std::size_t, std::uint32_t> numbers_by_hash_;
  io::Image last_image_;
  CellNumbers last_numbers_;
};

}  // namespace zoetrope::patch
