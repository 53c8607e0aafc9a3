// One frame of a sprite sheet: where it is stored, and how to get it back.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "zoetrope/io/picture.hpp"
#include "zoetrope/io/text/json_fwd.hpp"

namespace zoetrope::patch {

struct SheetFrame {
  std::string name;
  std::string json_path;
  std::string image_path;
  io::Rect stored;        ///< In the sheet.
  int quarter_turns = 0;  ///< By which it was turned clockwise to be stored.
  int left = 0;           ///< What was trimmed off.
  int top = 0;
  io::ImageSize size;
  double duration_ms = 0;
  std::optional<glm::ivec2> pivot{};  ///< From its top left.
  std::vector<std::array<glm::dvec2, 3>>
      triangles{};  ///< In the sheet. With any, only what they cover is its own.
  bool is_premultiplied = false;
  int source_frame = 0;  ///< Its number in the sprite that it was exported from, which slices go by.
};

/// From TexturePacker's keys, and the two that text_atlas.cpp adds. Throws io::Error.
SheetFrame read_frame(const io::JsonField& field);

/// If all have pivots, gives them the smallest size that holds them all, pivot on pivot.
void line_up_pivots(std::span<SheetFrame> frames);

/// Throws io::Error.
io::Image cut_out(const SheetFrame& frame, const io::Image& sheet);

}  // namespace zoetrope::patch
