// The parts of the character, from back to front. Their pens put x = 0 on her centre line.
#pragma once

#include <cstdint>

#include "canvas.hpp"

namespace zoetrope::patch::art {

namespace palette {
inline constexpr Colour ink = rgb(0x2B1B45);
inline constexpr Colour skin = rgb(0xFFEBDD);
inline constexpr Colour skin_shadow = rgb(0xF3B3AE);
inline constexpr Colour skin_ink = rgb(0xA85D6A);
inline constexpr Colour gold = rgb(0xFFD479);
inline constexpr Colour gold_shadow = rgb(0xE59A45);
inline constexpr Colour gold_ink = rgb(0x8C4F2B);
inline constexpr Colour teal = rgb(0x3FC6C0);
inline constexpr Colour teal_shadow = rgb(0x1E8496);
inline constexpr Colour teal_ink = rgb(0x174A66);
}  // namespace palette

enum class Eyes : std::uint8_t { open, half, shut };

/// `phase` goes once from 0 to 2 pi in a loop.
void draw_ponytail(const Pen& pen, float phase);
void draw_back_hair(const Pen& pen);
void draw_body(const Pen& pen);
void draw_face(const Pen& pen, Eyes eyes);
void draw_front_hair(const Pen& pen);

/// Where the fringe darkens the face.
void draw_fringe_shadow(const Pen& pen, const Mask& face);

}  // namespace zoetrope::patch::art
