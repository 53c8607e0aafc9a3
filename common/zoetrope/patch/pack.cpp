#include "zoetrope/patch/pack.hpp"

#include "zoetrope/io/picture.hpp"

namespace zoetrope::patch {
namespace {

void paste_from(const Level& level, const Place& place, const io::Rect& area, io::Image& picture) {
  paste(level.pages[place.page], {place.x, place.y, area.width, area.height}, picture, area.x, area.y);
}

void paste_cells(const Level& level, const Place& block, io::Image& picture) {
  const CellShape shape = level.cell;
  for (int row = 0; row < shape.cells_across(level.height); ++row) {
    for (int column = 0; column < shape.cells_across(level.width); ++column) {
      const io::Rgba entry = level.index_pages[block.page].at(block.x + column, block.y + row);
      if (entry.a == 0) continue;
      const Place stored{entry.b, entry.r * shape.stored_size(), entry.g * shape.stored_size()};
      paste_from(level, stored, {column * shape.size, row * shape.size, shape.size, shape.size}, picture);
    }
  }
}

}  // namespace

std::string_view name_of(Layout layout) {
  if (layout == Layout::whole) return "whole";
  return layout == Layout::rectangles ? "rectangles" : "cells";
}

std::uint64_t Level::bytes() const {
  std::uint64_t total = 0;
  for (const auto* list : {&pages, &index_pages}) {
    for (const io::Image& page : *list) total += io::image_bytes(page.width, page.height);
  }
  return total;
}

std::uint64_t Pack::bytes_with_mips() const {
  std::uint64_t total = 0;
  for (const Level& level : levels) total += level.bytes();
  return total;
}

io::Image Pack::unpack(int frame, int level) const {
  const Level& stored = levels[level];
  const Piece& piece = stored.frames[frame];
  io::Image picture(stored.width, stored.height);
  switch (layout) {
    case Layout::whole: paste_from(stored, piece.place, bounds(picture), picture); break;
    case Layout::rectangles:
      paste_from(stored, stored.base, bounds(picture), picture);
      paste_from(stored, piece.place, piece.overlay, picture);
      break;
    case Layout::cells: paste_cells(stored, piece.place, picture); break;
  }
  return picture;
}

}  // namespace zoetrope::patch
