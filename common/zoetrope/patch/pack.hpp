// A packed animation: the images that go to the GPU as they are, and the numbers that find a frame in them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "zoetrope/patch/cells.hpp"
#include "zoetrope/patch/timeline.hpp"

namespace zoetrope::patch {

enum class Layout {
  whole,       ///< Every frame whole.
  rectangles,  ///< A base image, and for each frame the rectangle that differs from it.
  cells,       ///< Each distinct cell once, and for each frame a block of an index that finds them.
};

/// "whole", "rectangles" or "cells".
std::string_view name_of(Layout layout);

/// The top left pixel of something in a list of pages.
struct Place {
  int page = 0;
  int x = 0;
  int y = 0;

  bool operator==(const Place&) const = default;
};

/// What is stored for one frame.
struct Piece {
  /// Of the frame or its overlay in Level::pages, or of its block in Level::index_pages.
  Place place;

  /// Layout::rectangles: the part of the picture that the overlay holds. It is the changed rectangle and one
  /// pixel more on each side, for bilinear samples on the edge, and is empty if nothing changed.
  Rect overlay;

  bool operator==(const Piece&) const = default;
};

/// All frames at one size. Each mip level is packed by itself, so filtering never mixes neighbours in an
/// atlas.
struct Level {
  int width = 0;
  int height = 0;
  std::vector<io::Image> pages;  ///< Premultiplied. In Layout::cells they are of one size.
  std::vector<Piece> frames;
  Place base;      ///< Layout::rectangles only.
  CellShape cell;  ///< Layout::cells only. All levels have the same border.

  /// Layout::cells only. A pixel for each cell of a frame: the column, row and page of the stored cell and
  /// 255, or all zero for an empty cell.
  std::vector<io::Image> index_pages;

  /// What the GPU holds: index and unused atlas area included.
  std::uint64_t bytes() const;

  bool operator==(const Level&) const = default;
};

struct Pack {
  Layout layout = Layout::whole;
  Timeline timeline;
  std::vector<Level> levels;  ///< Full size first, then each half the one before, rounded up.

  int width() const { return levels.front().width; }
  int height() const { return levels.front().height; }
  int frame_count() const { return timeline.frame_count(); }

  std::uint64_t source_bytes() const { return image_bytes(width(), height()) * frame_count(); }
  std::uint64_t packed_bytes() const { return levels.front().bytes(); }
  std::uint64_t bytes_with_mips() const;

  /// A frame, premultiplied, put together on the CPU.
  io::Image unpack(int frame, int level = 0) const;

  bool operator==(const Pack&) const = default;
};

}  // namespace zoetrope::patch
