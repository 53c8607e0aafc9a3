// The slopes that a curve has at a key where the file gives a rule instead of numbers.
#pragma once

#include <cstdint>
#include <optional>

namespace zoetrope::anim::fbx {

/// The bits of `KeyAttrFlags`.
namespace key_flag {
enum : std::uint32_t {
  constant = 0x2,
  linear = 0x4,
  cubic = 0x8,
  hold_next = 0x100,  ///< Of a constant key.
  tcb = 0x200,
  user = 0x400,  ///< With neither this nor `tcb`, a cubic key's tangents are automatic.
  clamped = 0x1000,
  time_independent = 0x2000,
  no_overshoot = 0x4000,
  weighted_out = 0x1000000,
  weighted_next_in = 0x2000000,
  velocity = 0x30000000,
};
}  // namespace key_flag

/// The straight line from a key to the one before or after it.
struct Chord {
  double length_s = 0;
  double slope = 0;
  double weight = 0;  ///< Of the key's handle on that side.
};

/// The first and the last key have one chord each.
struct Chords {
  std::optional<Chord> before;
  std::optional<Chord> after;
};

/// `bias` is in percent, and leans the tangent towards the chord after the key, or if negative the one
/// before.
double automatic_slope(const Chords& chords, std::uint32_t flags, double bias);

/// Kochanek and Bartels's tangent on the side that leaves the key. For the side that arrives, negate
/// `continuity`.
double tcb_slope(const Chords& chords, double tension, double continuity, double bias);

}  // namespace zoetrope::anim::fbx
