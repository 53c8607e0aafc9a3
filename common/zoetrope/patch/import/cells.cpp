#include "zoetrope/patch/import/cells.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace zoetrope::patch {
namespace {

constexpr std::uint32_t cells_per_strip = 64;

}  // namespace

bool is_empty(Cell cell) {
  return std::all_of(cell.begin(), cell.end(), [](const io::Rgba& pixel) { return pixel.a == 0; });
}

std::size_t hash_of(Cell cell) { return std::hash<std::string_view>()(io::as_text(io::bytes_of(cell))); }

CellCutter::CellCutter(CellShape shape)
    : shape_(shape), pixels_(static_cast<std::size_t>(shape.stored_size()) * shape.stored_size()) {}

Cell CellCutter::cut_one(const io::Image& image, int column, int row) {
  const int side = shape_.stored_size();
  const int left = column * shape_.size;
  const int inside = std::min(side, image.width - left);
  io::Rgba* out = pixels_.data();
  for (int y = 0; y < side; ++y, out += side) {
    const io::Rgba* in = &image.at(left, std::min(row * shape_.size + y, image.height - 1));
    std::copy_n(in, inside, out);
    std::fill(out + inside, out + side, in[inside - 1]);
  }
  return pixels_;
}

const CellNumbers& CellSet::add(const io::Image& image, const io::Rect& changed) {
  const bool same_size = bounds(image) == bounds(last_image_);
  if (!same_size) {
    last_image_ = io::Image(image.width, image.height);
    last_numbers_ = CellNumbers(shape_.cells_across(image.width), shape_.cells_across(image.height), empty);
  }
  const io::Rect area = changed_rect(image, last_image_, same_size ? changed : bounds(image));
  cutter_.cut(image, area,
              [&](int column, int row, Cell cell) { last_numbers_.at(column, row) = number_of(cell); });
  paste(image, area, last_image_, area.x, area.y);
  return last_numbers_;
}

std::uint32_t CellSet::number_of(Cell cell) {
  if (is_empty(cell)) return empty;
  const int side = shape_.stored_size();
  const auto storage = [&](std::uint32_t number) {
    return &strips_[(number - 1) / cells_per_strip].at(
        0, static_cast<int>((number - 1) % cells_per_strip) * side);
  };
  const std::size_t hash = hash_of(cell);
  for (auto [match, end] = numbers_by_hash_.equal_range(hash); match != end; ++match) {
    if (std::memcmp(storage(match->second), cell.data(), cell.size_bytes()) == 0) return match->second;
  }
  if (count_ % cells_per_strip == 0) strips_.emplace_back(side, side * cells_per_strip);
  std::copy(cell.begin(), cell.end(), storage(++count_));
  numbers_by_hash_.emplace(hash, count_);
  return count_;
}

void CellSet::paste_cell(std::uint32_t number, io::Image& target, int x, int y) const {
  if (number == empty) return;
  const int side = shape_.stored_size();
  const int top = static_cast<int>((number - 1) % cells_per_strip) * side;
  paste(strips_[(number - 1) / cells_per_strip], {0, top, side, side}, target, x, y);
}

}  // namespace zoetrope::patch
