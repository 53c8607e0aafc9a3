#include "zoetrope/anim/import/fbx/tangents.hpp"

#include <algorithm>
#include <cmath>

namespace zoetrope::anim::fbx {
namespace {

/// Beyond 500%, a bias also steepens the tangent.
double steepening(double bias) {
  const double excess = std::max(std::abs(bias) / 100 - 5, 0.0);
  return 40 * excess * excess;
}

double inner_slope(const Chord& before, const Chord& after, std::uint32_t flags, double bias) {
  const double share_after = after.length_s / (before.length_s + after.length_s);
  if ((flags & key_flag::time_independent) != 0)
    return before.slope + (after.slope - before.slope) * share_after;
  // Halfway between that chord across both keys and the tangent of the parabola through all three.
  const double mean = (before.slope + after.slope) / 2;
  const double lean = (bias > 0 ? after.slope : before.slope) - mean;
  return mean + lean * std::abs(bias) / 100 +
         std::copysign(steepening(bias), std::abs(lean) > 1e-5 ? lean : bias);
}

}  // namespace

double automatic_slope(const Chords& chords, std::uint32_t flags, double bias) {
  const auto level = [](const std::optional<Chord>& chord) { return chord && chord->slope == 0; };
  if ((flags & key_flag::clamped) != 0 && (level(chords.before) || level(chords.after))) return 0;
  const bool no_overshoot = (flags & key_flag::no_overshoot) != 0;
  if (!chords.before || !chords.after) {
    if (no_overshoot || (!chords.before && !chords.after)) return 0;
    const double slope = chords.before ? chords.before->slope : chords.after->slope;
    return (flags & key_flag::time_independent) != 0 ? slope : slope + std::copysign(steepening(bias), bias);
  }

  double slope = inner_slope(*chords.before, *chords.after, flags, bias);
  for (const Chord& chord : {*chords.before, *chords.after}) {
    // A handle may reach the height of the key at the chord's other end, and no further.
    const double steepest = chord.weight > 0 ? chord.slope / chord.weight : 0;
    if (no_overshoot) slope = std::clamp(slope, std::min(steepest, 0.0), std::max(steepest, 0.0));
  }
  return slope;
}

double tcb_slope(const Chords& chords, double tension, double continuity, double bias) {
  const double sum = (chords.before ? chords.before->slope * (1 + bias) * (1 + continuity) : 0) +
                     (chords.after ? chords.after->slope * (1 - bias) * (1 - continuity) : 0);
  return (1 - tension) * (chords.before && chords.after ? sum / 2 : sum);
}

}  // namespace zoetrope::anim::fbx
