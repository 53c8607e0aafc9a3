// The formulas are those of the W3C's Compositing and Blending, with three more modes.
#include "zoetrope/io/import/blend.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace zoetrope::io {
namespace {

using Color = glm::ivec4;

int divided_byte(int value, int share) { return (value * 255 + share / 2) / share; }

int soft_light(int below, int above) {
  const double b = below / 255.0;
  const double a = above / 255.0;
  const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  return static_cast<int>(
      std::lround(255 * (a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (lifted - b))));
}

int mixed_channel(int b, int a, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply: return scaled_byte(b, a);
    case BlendMode::screen: return b + a - scaled_byte(b, a);
    case BlendMode::overlay: return mixed_channel(a, b, BlendMode::hard_light);
    case BlendMode::darken: return std::min(b, a);
    case BlendMode::lighten: return std::max(b, a);
    case BlendMode::color_dodge: return mixed_channel(b, 255 - a, BlendMode::divide);
    case BlendMode::color_burn: return 255 - mixed_channel(255 - b, a, BlendMode::divide);
    case BlendMode::hard_light:
      return a < 128 ? scaled_byte(b, 2 * a) : mixed_channel(b, 2 * a - 255, BlendMode::screen);
    case BlendMode::soft_light: return soft_light(b, a);
    case BlendMode::difference: return std::abs(b - a);
    case BlendMode::exclusion: return b + a - 2 * scaled_byte(b, a);
    case BlendMode::addition: return std::min(b + a, 255);
    case BlendMode::subtract: return std::max(b - a, 0);
    case BlendMode::divide: return b == 0 ? 0 : b >= a ? 255 : divided_byte(b, a);
    default: return a;
  }
}

double least_of(glm::dvec3 c) { return std::min({c.r, c.g, c.b}); }
double most_of(glm::dvec3 c) { return std::max({c.r, c.g, c.b}); }
double luminosity_of(glm::dvec3 c) { return 0.3 * c.r + 0.59 * c.g + 0.11 * c.b; }

glm::dvec3 with_luminosity_of(glm::dvec3 c, glm::dvec3 other) {
  c += luminosity_of(other) - luminosity_of(c);
  const double grey = luminosity_of(c);
  const double least = least_of(c);
  const double most = most_of(c);
  if (least < 0 && grey > least) c = grey + (c - grey) * grey / (grey - least);
  if (most > 1 && most > grey) c = grey + (c - grey) * (1 - grey) / (most - grey);
  return c;
}

glm::dvec3 with_saturation_of(glm::dvec3 c, glm::dvec3 other, bool as_of_old) {
  const double range = most_of(c) - least_of(c);
  glm::dvec3 result =
      range > 0 ? (c - least_of(c)) * (most_of(other) - least_of(other)) / range : glm::dvec3(0);
  // The largest channel is set exactly, since rounding down could leave it a level short.
  for (int i = 0; i < 3; ++i)
    result[i] = range > 0 && c[i] == most_of(c) ? most_of(other) - least_of(other) : result[i];
  if (as_of_old && c.r == c.g && c.g <= c.b) result.r = c.r;
  if (as_of_old && c.g == c.b && c.b < c.r) result.g = c.g;
  return result;
}

glm::ivec3 mixed_color(Color below, Color above, BlendMode mode) {
  const glm::dvec3 b = glm::dvec3(below) / 255.0;
  const glm::dvec3 a = glm::dvec3(above) / 255.0;
  switch (mode) {
    case BlendMode::hue:
    case BlendMode::old_hue:
      return 255.0 * with_luminosity_of(with_saturation_of(a, b, mode != BlendMode::hue), b);
    case BlendMode::saturation:
    case BlendMode::old_saturation:
      return 255.0 * with_luminosity_of(with_saturation_of(b, a, mode != BlendMode::saturation), b);
    case BlendMode::color: return 255.0 * with_luminosity_of(a, b);
    case BlendMode::luminosity: return 255.0 * with_luminosity_of(b, a);
    default:
      return {mixed_channel(below.r, above.r, mode), mixed_channel(below.g, above.g, mode),
              mixed_channel(below.b, above.b, mode)};
  }
}

Color laid_over(Color below, Color above, int opacity) {
  above.a = scaled_byte(above.a, opacity);
  if (below.a == 0) return above;
  const int alpha = above.a + below.a - scaled_byte(below.a, above.a);
  return {glm::ivec3(below + (above - below) * above.a / alpha), alpha};
}

Color toward(Color from, Color to, int share) {
  for (int i = 0; i < 4; ++i) from[i] += scaled_byte(to[i] - from[i], share);
  return from;
}

}  // namespace

Rgba blend(Rgba below, Rgba above, BlendMode mode, int opacity) {
  if (above.a == 0) return below;
  const Color b(below.r, below.g, below.b, below.a);
  const Color a(above.r, above.g, above.b, above.a);
  Color result = laid_over(b, a, opacity);
  if (mode != BlendMode::normal && b.a > 0) {
    // As in Aseprite, the blend is weighted by the backdrop's alpha, and again by the product of both alphas.
    const Color mixed = laid_over(b, {mixed_color(b, a, mode), a.a}, opacity);
    result = toward(toward(result, mixed, b.a), mixed, scaled_byte(b.a, scaled_byte(a.a, opacity)));
  }
  const glm::vec<4, std::uint8_t> bytes(result);
  return {bytes.r, bytes.g, bytes.b, bytes.a};
}

}  // namespace zoetrope::io
