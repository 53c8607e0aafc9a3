#include "zoetrope/patch/import/files/sheet_frame.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/patch/import/files/readers.hpp"
#include "zoetrope/patch/pack_file.hpp"

namespace zoetrope::patch {

namespace {

std::vector<std::array<glm::dvec2, 3>> read_triangles(const io::JsonField& field) {
  const std::vector<io::JsonField> points = field["verticesUV"].items();
  std::vector<std::array<glm::dvec2, 3>> triangles;
  if (points.empty()) return triangles;
  for (const io::JsonField& triangle : field["triangles"].items()) {
    triangle.numbers(3);
    auto* corner = triangles.emplace_back().data();
    for (const io::JsonField& index : triangle.items()) {
      const std::vector<float> point =
          points[index.integer(0, static_cast<int>(points.size()) - 1)].numbers(2);
      *corner++ = glm::clamp(glm::dvec2(point[0], point[1]), -1e6, 1e6);
    }
  }
  return triangles;
}

/// The pixels whose centres are in a triangle, or on its edge.
io::Image covered_part(const SheetFrame& frame, const io::Image& sheet) {
  const io::Rect& box = frame.stored;
  io::Image part(box.width, box.height);
  std::uint64_t pixels = 0;
  for (const auto& [a, b, c] : frame.triangles) {
    const glm::ivec2 low = glm::floor(glm::min(glm::min(a, b), c));
    const glm::ivec2 size = glm::ivec2(glm::ceil(glm::max(glm::max(a, b), c))) - low;
    const io::Rect area = io::intersection({low.x, low.y, size.x, size.y}, box);
    io::limits::animation_pixels.check(pixels += std::uint64_t{1} * area.width * area.height,
                                       frame.json_path);
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        const auto side = [&](glm::dvec2 from, glm::dvec2 to) {
          return (to.x - from.x) * (y + 0.5 - from.y) - (to.y - from.y) * (x + 0.5 - from.x);
        };
        const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
        if (least >= 0 || most <= 0) part.at(x - box.x, y - box.y) = sheet.at(x, y);
      }
    }
  }
  return part;
}

io::Image turned_anticlockwise(const io::Image& image) {
  io::Image turned(image.height, image.width);
  for (int y = 0; y < turned.height; ++y) {
    for (int x = 0; x < turned.width; ++x) turned.at(x, y) = image.at(image.width - 1 - y, x);
  }
  return turned;
}

}  // namespace

SheetFrame read_frame(const io::JsonField& field) {
  const io::JsonField box = field["frame"];
  const int width = box["w"].integer(0, longest_side);
  const int height = box["h"].integer(0, longest_side);
  SheetFrame frame{
      .stored = {box["x"].integer(0, longest_side), box["y"].integer(0, longest_side), width, height},
      .quarter_turns = field["quarter_turns"].exists() ? field["quarter_turns"].integer(0, 3)
                                                       : int{field["rotated"].boolean_or(false)},
      .size = {width, height}};
  if (frame.quarter_turns % 2 == 1) std::swap(frame.stored.width, frame.stored.height);
  if (const io::JsonField trim = field["spriteSourceSize"]; trim.exists()) {
    frame.left = trim["x"].integer(-longest_side, longest_side);
    frame.top = trim["y"].integer(-longest_side, longest_side);
    // Aseprite's inner padding is part of `frame`, on every side.
    const int padding = trim["w"].exists() ? (width - trim["w"].integer(0, longest_side)) / 2 : 0;
    if (padding > 0 && trim["h"].integer_or(height) == height - 2 * padding) {
      const io::Rect padded = frame.stored;
      frame.stored = {padded.x + padding, padded.y + padding, padded.width - 2 * padding,
                      padded.height - 2 * padding};
    }
  }
  if (const io::JsonField size = field["sourceSize"]; size.exists()) {
    frame.size = {size["w"].integer(1, longest_side), size["h"].integer(1, longest_side)};
  }
  if (frame.size.width == 0 || frame.size.height == 0) box.fail("has no pixels");
  if (field["duration"].exists()) frame.duration_ms = field["duration"].number(0, longest_duration_ms);
  if (const io::JsonField pivot = field["pivot"].exists() ? field["pivot"] : field["anchor"];
      pivot.exists()) {
    const glm::dvec2 share(pivot["x"].number(-100, 100), pivot["y"].number(-100, 100));
    frame.pivot = glm::floor(share * glm::dvec2(frame.size.width, frame.size.height) + 0.5);
  }
  frame.triangles = read_triangles(field);
  frame.is_premultiplied = field["premultiplied"].boolean_or(false);
  return frame;
}

void line_up_pivots(std::span<SheetFrame> frames) {
  io::Rect all;  // From the pivot.
  for (const SheetFrame& frame : frames) {
    if (!frame.pivot) return;
    all = hull(all, {-frame.pivot->x, -frame.pivot->y, frame.size.width, frame.size.height});
  }
  check_animation_size(all.width, all.height, frames.size(), frames[0].json_path);
  for (SheetFrame& frame : frames) {
    const glm::ivec2 pivot = frame.pivot.value_or(glm::ivec2());
    frame.left -= pivot.x + all.x;
    frame.top -= pivot.y + all.y;
    frame.size = {all.width, all.height};
    frame.pivot = {-all.x, -all.y};
  }
}

io::Image cut_out(const SheetFrame& frame, const io::Image& sheet) {
  io::Image image(frame.size.width, frame.size.height);
  if (frame.stored.empty()) return image;
  if (!contains(bounds(sheet), frame.stored)) {
    throw io::Error(frame.json_path, fmt::format("frame \"{}\" lies outside {}, which is {}x{}", frame.name,
                                                 frame.image_path, sheet.width, sheet.height));
  }
  io::Image part = frame.triangles.empty() ? crop(sheet, frame.stored) : covered_part(frame, sheet);
  for (int turn = 0; turn < frame.quarter_turns; ++turn) part = turned_anticlockwise(part);
  if (frame.is_premultiplied) io::unpremultiply(part);
  paste(part, bounds(part), image, frame.left, frame.top);
  return image;
}

}  // namespace zoetrope::patch
