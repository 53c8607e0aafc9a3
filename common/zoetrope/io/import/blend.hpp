// A painting program's blend modes, on 8-bit colour with straight alpha. They round as Aseprite's do.
#pragma once

#include <array>

#include "zoetrope/io/image.hpp"

namespace zoetrope::io {

/// In the order of Aseprite's numbers.
enum class BlendMode {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
  // Older releases left the first of two equal, least channels as it was when they set a colour's saturation.
  old_hue,
  old_saturation,
};

/// `value` times `share` / 255, rounded.
constexpr int scaled_byte(int value, int share) {
  const int product = value * share + 128;
  return ((product >> 8) + product) >> 8;
}

Rgba blend(Rgba below, Rgba above, BlendMode mode, int opacity);

}  // namespace zoetrope::io
