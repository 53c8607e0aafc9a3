// Outlines and the masks that they cover: the geometry half of the painter that draws the built-in character.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "zoetrope/io/picture.hpp"

namespace zoetrope::patch::art {

inline constexpr float pi = 3.14159265F;

/// In pixels, y down.
struct Point {
  float x = 0;
  float y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
  float dot(Point other) const { return x * other.x + y * other.y; }
  float length() const { return std::sqrt(dot(*this)); }
  Point turned(float radians) const {
    return {x * std::cos(radians) - y * std::sin(radians), x * std::sin(radians) + y * std::cos(radians)};
  }
};

using Path = std::vector<Point>;

/// From a start and SVG's absolute commands L, Q and C, as in "0 0 Q 5 9 10 0". Numbers are whole.
Path path(std::string_view commands);

/// `half`, then back along its mirror image in x = 0.
Path symmetric(std::string_view half);

Path ellipse(Point centre, float radius_x, float radius_y);
Path star(Point centre, int points, float outer_radius, float inner_radius, float radians = 0);

/// `count` points at even distances along `line`.
Path resampled(const Path& line, int count);

/// How much of each pixel in `area` a shape covers, from 0 to 1.
struct Mask {
  io::Rect area;
  io::Raster<float> cover;

  explicit Mask(const io::Rect& where) : area(where), cover(where.width, where.height) {}
  float& at(int x, int y) { return cover.at(x - area.x, y - area.y); }
  float at(int x, int y) const { return cover.at(x - area.x, y - area.y); }
};

Mask filled(const Path& outline);

/// A brush line. `taper` is how much of its width it loses towards both ends.
Mask stroked(const Path& line, float width, float taper = 0);

Mask blurred(const Mask& mask, int radius);

/// Where both cover.
Mask operator&(const Mask& a, const Mask& b);

}  // namespace zoetrope::patch::art
