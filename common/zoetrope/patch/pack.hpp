// A packed animation: the images that go to the GPU as they are, and the numbers that find a frame in them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "zoetrope/io/files.hpp"
#include "zoetrope/io/image.hpp"

namespace zoetrope::patch {

enum class Direction { forward, reverse, pingpong, pingpong_reverse };

/// A named run of frames, as Aseprite has them.
struct Tag {
  std::string name;
  int from = 0;
  int to = 0;  ///< Inclusive.
  Direction direction = Direction::forward;
  int repeat = 0;  ///< How often a game should play it, each way of a ping-pong counting once; 0 for ever.

  bool operator==(const Tag&) const = default;
};

/// A slice from one frame until its next key, in the picture's pixels.
struct SliceKey {
  int frame = 0;
  io::Rect box{};                     ///< Empty where the slice is absent.
  std::optional<io::Rect> centre{};   ///< Of a nine-slice, from the box's top left corner.
  std::optional<glm::ivec2> pivot{};  ///< From that corner too.

  bool operator==(const SliceKey&) const = default;
};

/// A named box, as Aseprite has them. A sheet's pivots are a slice named "pivot".
struct Slice {
  std::string name;
  std::vector<SliceKey> keys;  ///< By rising frame.

  /// Null where it is absent.
  const SliceKey* at(int frame) const;

  bool operator==(const Slice&) const = default;
};

/// One showing of a frame.
struct Showing {
  int frame = 0;
  double start_s = 0;
  double end_s = 0;
};

struct Timeline {
  std::vector<double> durations_ms;  ///< One for each frame, all above zero.
  std::vector<Tag> tags;
  std::vector<Slice> slices{};

  int frame_count() const { return static_cast<int>(durations_ms.size()); }

  /// A nameless tag over every frame.
  Tag all() const { return {.to = frame_count() - 1}; }

  /// Throws io::Error, which names `file` and lists the tags, if there is none of this name.
  const Tag& tag_named(std::string_view name, std::string_view file) const;

  /// Null where it is absent from the frame. Throws io::Error, which lists the slices, if none has this name.
  const SliceKey* slice_at(std::string_view name, int frame) const;

  /// The pixel that a frame stands on: the pivot of the slice named "pivot", or else of the first that has
  /// one.
  std::optional<glm::ivec2> pivot_at(int frame) const;

  /// The frame on show `seconds` after `tag` began to loop. A ping-pong shows its end frames once per turn.
  Showing at(double seconds, const Tag& tag) const;
  int frame_at(double seconds, const Tag& tag) const { return at(seconds, tag).frame; }
  int frame_at(double seconds) const { return frame_at(seconds, all()); }

  double loop_seconds(const Tag& tag) const;

  /// When `frame` first shows in `tag`; 0 if it never does.
  double start_seconds(int frame, const Tag& tag) const;

  bool operator==(const Timeline&) const = default;
};

struct CellShape {
  int size = 16;

  /// With 1, a cell also holds the column to its right and the row below it. A bilinear sample reads a 2x2
  /// block of pixels, and goes to the cell that owns the block's top left pixel, so it needs no border on the
  /// other two sides. Cells are shared only where their borders are equal too.
  int border = 1;

  int stored_size() const { return size + border; }
  int cells_across(int pixels) const { return io::divide_up(pixels, size); }
  bool operator==(const CellShape&) const = default;
};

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
  io::Rect overlay;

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

  std::uint64_t source_bytes() const { return io::image_bytes(width(), height()) * frame_count(); }
  std::uint64_t packed_bytes() const { return levels.front().bytes(); }
  std::uint64_t bytes_with_mips() const;

  /// A frame, premultiplied, put together on the CPU.
  io::Image unpack(int frame, int level = 0) const;

  bool operator==(const Pack&) const = default;
};

/// Reads what --pack wrote: `path` is the JSON file or its folder. What comes back is safe to draw and to
/// unpack. Throws io::Error.
Pack read_pack(const io::FileSource& files, const std::string& path);

}  // namespace zoetrope::patch
