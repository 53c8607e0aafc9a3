// Colour, a canvas to lay it on, and a pen that draws inked shapes in a part's own coordinates.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "shape.hpp"

namespace zoetrope::patch::art {

/// Premultiplied, from 0 to 1.
struct Colour {
  float r = 0, g = 0, b = 0, a = 0;

  constexpr Colour operator+(Colour other) const {
    return {r + other.r, g + other.g, b + other.b, a + other.a};
  }
  constexpr Colour operator*(float factor) const { return {r * factor, g * factor, b * factor, a * factor}; }
};

constexpr Colour rgb(std::uint32_t hex, float alpha = 1) {
  const auto channel = [&](unsigned shift) { return static_cast<float>(hex >> shift & 255U) / 255; };
  return Colour{channel(16), channel(8), channel(0), 1} * alpha;
}

constexpr Colour mix(Colour from, Colour to, float t) { return from * (1 - t) + to * t; }

/// Evenly spaced colours, read at `t` from 0 to 1.
Colour ramp(const std::vector<Colour>& colours, float t);

/// One colour, or a ramp from one point to another.
struct Paint {
  std::vector<Colour> colours;
  Point from;
  Point to{0, 1};

  Paint(Colour colour) : colours{colour, colour} {}
  Paint(Point start, Point end, std::vector<Colour> stops)
      : colours(std::move(stops)), from(start), to(end) {}
};

inline Paint downwards(float top, float bottom, std::vector<Colour> colours) {
  return {{0, top}, {0, bottom}, std::move(colours)};
}

class Canvas {
 public:
  /// Nothing is drawn outside `area`.
  explicit Canvas(const io::Rect& area) : area_(area), pixels_(area.width, area.height) {}

  void paint(const Mask& mask, const Paint& paint);

  /// A line one pixel wide, with a colour for each point.
  void strand(const Path& points, const std::vector<Colour>& colours);

  /// Lays `top` over this canvas.
  void cover_with(const Canvas& top);

  /// Replaces this canvas's area of `image`, with straight alpha.
  void write_to(io::Image& image) const;

 private:
  void blend(int x, int y, Colour colour) {
    if (x < area_.x || y < area_.y || x >= area_.right() || y >= area_.bottom()) return;
    Colour& pixel = pixels_.at(x - area_.x, y - area_.y);
    pixel = colour + pixel * (1 - colour.a);
  }

  io::Rect area_;
  io::Raster<Colour> pixels_;
};

/// Draws on a canvas through a placement: mirrored if `side` is -1, then turned about `pivot`, then moved.
struct Pen {
  Canvas& canvas;
  Point offset;
  Point pivot;
  float radians = 0;
  float side = 1;

  /// This pen and its mirror image.
  std::vector<Pen> both_sides() const { return {*this, {canvas, offset, pivot, radians, -side}}; }

  Point place(Point point) const {
    return (Point{point.x * side, point.y} - pivot).turned(radians) + pivot + offset;
  }
  Path place(Path points) const;
  Mask mask(const Path& outline) const { return filled(place(outline)); }

  void paint(const Mask& mask, Paint paint) const;
  void fill(const Path& outline, const Paint& colour) const { paint(mask(outline), colour); }
  void line(const Path& points, float width, const Paint& colour, float taper = 0.8F) const;

  /// A filled shape with a line around it. Returns its mask, to shade within.
  Mask inked(const Path& outline, const Paint& colour, Colour ink) const;

  /// A shape blurred by `softness` pixels, kept inside `clip`.
  void shade(const Mask& clip, const Path& outline, const Paint& colour, int softness = 0) const;
  void glow(const Path& outline, const Paint& colour, int softness) const;
};

}  // namespace zoetrope::patch::art
