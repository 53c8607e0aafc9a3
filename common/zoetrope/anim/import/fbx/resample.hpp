// From FBX's curves, or any function of them, to one of our channels.
#pragma once

#include <functional>

#include "zoetrope/anim/import/fbx/curve.hpp"
#include "zoetrope/anim/model.hpp"

namespace zoetrope::anim::fbx {

/// A stretch of time in which some curves are all smooth. To sample its ends, use `inside`.
struct Piece : TimeSpan {
  /// The time at this share of it. The ends are moved in by a nanosecond, so that they are clear of a jump.
  double inside(double share) const {
    constexpr double margin_s = 1e-9;
    return from_s + margin_s + (to_s - from_s - 2 * margin_s) * share;
  }
};

/// Cuts `span` at the keys of the curves. Throws io::Error.
std::vector<Piece> pieces_of(std::span<const Curve* const> curves, TimeSpan span);

struct Signal {
  std::function<glm::dvec4(double time_s)> at;  ///< A rotation is x, y, z, w.
  std::vector<const Curve*> curves;             ///< Those that it depends on and that vary.
  glm::vec4 rest{0};                            ///< A constant that is this but for rounding becomes this.
  double size = 0;           ///< Errors are judged against this or against the value, whichever is larger.
  bool has_corners = false;  ///< Between the curves' keys, so that it is looked at on every frame.
};

/// Gives `channel`, which has its path, target and width, keys that follow the signal to about one part in
/// 100,000, with time 0 at the start of `span`. They are cubic unless straight lines or steps will do. Throws
/// io::Error.
Channel resample(const Document& document, const Signal& signal, TimeSpan span, Channel channel);

}  // namespace zoetrope::anim::fbx
