#include "zoetrope/rig/paint.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "zoetrope/io/error.hpp"
#include "zoetrope/io/limits.hpp"
#include "zoetrope/io/text/base64.hpp"

namespace zoetrope::rig {
namespace {

constexpr float picture_side = 100;

glm::vec4 floats_of(io::Rgba color) { return {color.r, color.g, color.b, color.a}; }

io::Rgba bytes_of(glm::vec4 color) {
  const glm::vec<4, std::uint8_t> bytes(color + 0.5F);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

/// How far along the segment its nearest point to `point` is, from 0 to 1.
float nearest_along(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
  const glm::vec2 way = to - from;
  return glm::clamp(glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-6F), 0.0F, 1.0F);
}

/// To the shape's edge; negative inside.
float distance_to(const Shape& shape, glm::vec2 point) {
  const std::vector<float>& n = shape.numbers;
  if (shape.kind == Shape::Kind::ellipse) {
    const glm::vec2 radii = glm::max(glm::vec2(n[2], n[3]), 1e-3F);
    const glm::vec2 scaled = (point - glm::vec2(n[0], n[1])) / radii;
    const float reach = glm::length(scaled);
    return reach < 1e-3F ? -std::min(radii.x, radii.y) : reach * (reach - 1) / glm::length(scaled / radii);
  }
  float nearest = 1e9F;
  if (shape.kind == Shape::Kind::stroke) {
    for (std::size_t i = 0; i + 5 < n.size(); i += 3) {
      const glm::vec3 from(n[i], n[i + 1], n[i + 2]);
      const glm::vec3 to(n[i + 3], n[i + 4], n[i + 5]);
      const glm::vec3 on = glm::mix(from, to, nearest_along(point, from, to));
      nearest = std::min(nearest, glm::distance(point, glm::vec2(on)) - on.z / 2);
    }
    return nearest;
  }
  bool inside = false;
  for (std::size_t i = 0; i < n.size(); i += 2) {
    const glm::vec2 from(n[i], n[i + 1]);
    const glm::vec2 to(n[(i + 2) % n.size()], n[(i + 3) % n.size()]);
    nearest = std::min(nearest, glm::distance(point, glm::mix(from, to, nearest_along(point, from, to))));
    inside ^= (from.y > point.y) != (to.y > point.y) &&
              point.x < glm::mix(from.x, to.x, (point.y - from.y) / (to.y - from.y));
  }
  return inside ? -nearest : nearest;
}

io::Bytes png_of(const Picture& picture) {
  std::string_view text = picture.png_base64;
  if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
  std::optional<io::Bytes> file = io::decode_base64(text);
  if (!file) throw io::Error(picture.name, "is not base64");
  return std::move(*file);
}

/// Each pixel is the mean of the source's pixels under it.
void draw_png(const Picture& picture, int border, io::Image& canvas) {
  io::Image source = decode_png(picture);
  io::premultiply(source);
  const int inner = canvas.width - 2 * border;
  const glm::ivec2 size(source.width, source.height);
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      const glm::ivec2 at = glm::clamp(glm::ivec2(x, y) - border, 0, inner - 1);
      const glm::ivec2 first = at * size / inner;
      const glm::ivec2 end = glm::max((at + 1) * size / inner, first + 1);
      glm::vec4 sum(0);
      for (int v = first.y; v < end.y; ++v) {
        for (int u = first.x; u < end.x; ++u) sum += floats_of(source.at(u, v));
      }
      canvas.at(x, y) = bytes_of(sum / static_cast<float>((end.x - first.x) * (end.y - first.y)));
    }
  }
}

void draw_shape(const Shape& shape, bool symmetric, int border, io::Image& canvas) {
  const float pixel = picture_side / static_cast<float>(canvas.width - 2 * border);
  const glm::vec4 ink(glm::vec3(floats_of(shape.color)), 255);
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      const glm::vec2 point = (glm::vec2(x - border, y - border) + 0.5F) * pixel;
      float away = distance_to(shape, point);
      if (symmetric) away = std::min(away, distance_to(shape, {picture_side - point.x, point.y}));
      away /= pixel;
      if (away >= 0.5F) {
        x += static_cast<int>(std::min(away / 2, 8.0F));  // The next few pixels are outside too.
        continue;
      }
      // In eighths, which looks the same and makes a far smaller PNG.
      const float cover = std::round(8 * std::min(0.5F - away, 1.0F)) / 8;
      io::Rgba& under = canvas.at(x, y);
      under = bytes_of(glm::mix(floats_of(under), ink, cover * static_cast<float>(shape.color.a) / 255));
    }
  }
}

}  // namespace

io::ImageSize png_size(const Picture& picture) { return io::image_size(png_of(picture), picture.name); }

io::Image decode_png(const Picture& picture) {
  const io::Bytes file = png_of(picture);
  const io::ImageSize size = io::image_size(file, picture.name);
  io::limits::rig_picture_side.check(std::max(size.width, size.height), picture.name);
  return io::decode_image(file, picture.name);
}

io::Image paint(const Picture& picture, int side, int border) {
  io::Image canvas(side, side);
  if (!picture.png_base64.empty()) draw_png(picture, border, canvas);
  for (const Shape& shape : picture.shapes) draw_shape(shape, picture.symmetric, border, canvas);
  return canvas;
}

}  // namespace zoetrope::rig
