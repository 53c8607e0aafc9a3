#include "canvas.hpp"

#include <algorithm>

namespace zoetrope::patch::art {
namespace {

constexpr float ink_width = 3.4F;  // The fill hides its inner half.

/// std::floor is a library call on plain x86-64. Good for coordinates above -1024.
int floor_of(float value) { return static_cast<int>(value + 1024) - 1024; }

}  // namespace

Colour ramp(const std::vector<Colour>& colours, float t) {
  const float position = std::clamp(t, 0.0F, 1.0F) * static_cast<float>(colours.size() - 1);
  const int before = std::min(static_cast<int>(position), static_cast<int>(colours.size()) - 2);
  return mix(colours[before], colours[before + 1], position - static_cast<float>(before));
}

void Canvas::paint(const Mask& mask, const Paint& paint) {
  const Point run = paint.to - paint.from;
  const Point slope = run * (1 / run.dot(run));
  const io::Rect area = intersection(mask.area, area_);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      const float cover = mask.at(x, y);
      if (cover < 1e-3F) continue;
      const Point pixel{static_cast<float>(x), static_cast<float>(y)};
      blend(x, y, ramp(paint.colours, (pixel - paint.from).dot(slope)) * cover);
    }
  }
}

// Each row that a steep segment crosses (each column, for a flat one) shares the colour between two pixels.
void Canvas::strand(const Path& points, const std::vector<Colour>& colours) {
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    Point from = points[i] - Point{0.5F, 0.5F};
    Point to = points[i + 1] - Point{0.5F, 0.5F};
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (!steep) {
      std::swap(from.x, from.y);
      std::swap(to.x, to.y);
    }
    if (from.y > to.y) std::swap(from, to);
    const float slope = (to.x - from.x) / std::max(1e-6F, to.y - from.y);
    for (int major = floor_of(from.y) + 1, last = floor_of(to.y); major <= last; ++major) {
      const float across = from.x + (static_cast<float>(major) - from.y) * slope;
      const int minor = floor_of(across);
      const float share = across - static_cast<float>(minor);
      blend(steep ? minor : major, steep ? major : minor, colours[i] * (1 - share));
      blend(steep ? minor + 1 : major, steep ? major : minor + 1, colours[i] * share);
    }
  }
}

void Canvas::cover_with(const Canvas& top) {
  const io::Rect area = intersection(area_, top.area_);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) blend(x, y, top.pixels_.at(x - top.area_.x, y - top.area_.y));
  }
}

void Canvas::write_to(io::Image& image) const {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(floor_of(std::min(value, 1.0F) * 255 + 0.5F));
  };
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0; x < area_.width; ++x) {
      const Colour pixel = pixels_.at(x, y);
      const Colour straight = pixel * (1 / std::max(pixel.a, 1e-6F));
      image.at(area_.x + x, area_.y + y) = {byte(straight.r), byte(straight.g), byte(straight.b),
                                            byte(pixel.a)};
    }
  }
}

Path Pen::place(Path points) const {
  for (Point& point : points) point = place(point);
  return points;
}

void Pen::paint(const Mask& mask, Paint paint) const {
  paint.from = place(paint.from);
  paint.to = place(paint.to);
  canvas.paint(mask, paint);
}

void Pen::line(const Path& points, float width, const Paint& colour, float taper) const {
  paint(stroked(place(points), width, taper), colour);
}

Mask Pen::inked(const Path& outline, const Paint& colour, Colour ink) const {
  Path closed = outline;
  closed.push_back(outline.front());
  line(closed, ink_width, ink, 0);
  Mask inside = mask(outline);
  paint(inside, colour);
  return inside;
}

void Pen::shade(const Mask& clip, const Path& outline, const Paint& colour, int softness) const {
  paint(clip & (softness > 0 ? blurred(mask(outline), softness) : mask(outline)), colour);
}

void Pen::glow(const Path& outline, const Paint& colour, int softness) const {
  paint(blurred(mask(outline), softness), colour);
}

}  // namespace zoetrope::patch::art
