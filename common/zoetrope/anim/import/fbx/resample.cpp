#include "zoetrope/anim/import/fbx/resample.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/geometry.hpp"
#include "zoetrope/io/limits.hpp"

namespace zoetrope::anim::fbx {
namespace {

constexpr double relative_error = 1e-5;

/// Times that are nearer than this are one time to a channel, which has them as floats.
double resolution_s(double time_in_clip_s) { return 1e-6 * std::max(time_in_clip_s, 1.0); }

double largest_part(glm::dvec4 value) {
  value = glm::abs(value);
  return std::max(std::max(value.x, value.y), std::max(value.z, value.w));
}

/// A cubic Hermite segment. Its tangents are for the whole segment, not per second.
struct Segment {
  Piece piece;
  glm::dvec4 from;
  glm::dvec4 to;
  glm::dvec4 leaving{0};
  glm::dvec4 arriving{0};

  glm::dvec4 at(double t) const {
    return glm::mix(from, to, t * t * (3 - 2 * t)) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
  }
};

class Resampler {
 public:
  Resampler(const Document& document, const Signal& signal, TimeSpan span, Channel channel)
      : document_(document),
        signal_(signal),
        span_(span),
        channel_(std::move(channel)),
        is_rotation_(channel_.path == Channel::Path::rotation),
        is_polynomial_(
            std::all_of(signal.curves.begin(), signal.curves.end(), std::mem_fn(&Curve::is_polynomial))),
        last_(signal.rest) {}

  Channel run() && {
    const bool jumps = std::any_of(signal_.curves.begin(), signal_.curves.end(), std::mem_fn(&Curve::jumps));
    const std::vector<Piece> pieces = pieces_of(signal_.curves, span_);
    const glm::dvec4 first = last_ = value_at(pieces[0].inside(0), last_);
    if (!signal_.curves.empty()) {
      segments_.reserve(pieces.size());
      for (const Piece& piece : pieces) {
        const glm::dvec4 from = jumps ? value_at(piece.inside(0), last_) : last_;
        fit(piece, jumps && !alike(from, last_) ? from : last_);
      }
    }
    // A key at the very end may step to a value that the clip then holds.
    const glm::dvec4 end = jumps ? value_at(span_.to_s + 1e-9, last_) : last_;

    const auto moves = [&](const Segment& segment) { return !alike(segment.to, first); };
    if (flat_ && alike(end, first) && std::none_of(segments_.begin(), segments_.end(), moves)) {
      add_key(span_.from_s, alike(first, signal_.rest) ? glm::dvec4(signal_.rest) : first);
    } else if (flat_ && jumps) {
      write_steps(first, end);
    } else {
      write_keys(end);
    }
    return std::move(channel_);
  }

 private:
  /// Of a rotation's two quaternions, the one nearer to `near`.
  glm::dvec4 value_at(double time_s, glm::dvec4 near) const {
    const glm::dvec4 value = signal_.at(time_s);
    if (!(glm::dot(value, value) < 1e50))
      throw document_.tree().damaged("a curve has a value that is not finite");
    return is_rotation_ && glm::dot(value, near) < 0 ? -value : value;
  }

  double tolerance_for(glm::dvec4 a, glm::dvec4 b) const {
    return relative_error * std::max(largest_part(glm::max(glm::abs(a), glm::abs(b))), signal_.size);
  }

  bool alike(glm::dvec4 a, glm::dvec4 b) const { return largest_part(a - b) <= tolerance_for(a, b); }

  /// How a channel that is not cubic goes from key to key.
  glm::dvec4 straight(const Segment& segment, double t) const {
    if (!is_rotation_) return glm::mix(segment.from, segment.to, t);
    return xyzw(glm::slerp(from_xyzw(segment.from), from_xyzw(segment.to), t));
  }

  /// Whether the cubic follows the signal between the samples that it goes through.
  bool follows(const Segment& segment, double tolerance) const {
    const auto holds = [&](double t) {
      const glm::dvec4 guess = segment.at(t);
      return largest_part(guess - value_at(segment.piece.inside(t), guess)) <= tolerance;
    };
    const double frames = (segment.piece.to_s - segment.piece.from_s) / document_.frame_s();
    if (signal_.has_corners) {
      const int looks = 8 + static_cast<int>(frames);
      document_.tree().count_numbers(looks);
      for (int look = 0; look < looks; ++look) {
        if (!holds((look + 0.5) / looks)) return false;
      }
      return holds(0.001) && holds(0.999);
    }
    // A baked take is mostly small moves from frame to frame, too gentle to be worth more samples.
    const double speed = largest_part(glm::abs(segment.leaving) + glm::abs(segment.arriving) +
                                      glm::abs(segment.to - segment.from));
    if (is_polynomial_ && frames < 1.5 && speed < 0.05 * signal_.size) return true;
    // These are where such a cubic errs most, and no whole number of turns hides between them.
    return holds(0.1273) && holds(0.8727);
  }

  /// Lays a cubic through four samples, and splits the piece if that will not do. Each split takes a third
  /// or so off it, which bounds the recursion.
  void fit(Piece piece, glm::dvec4 from) {
    const glm::dvec4 third = value_at(piece.inside(1.0 / 3), from);
    const glm::dvec4 two_thirds = value_at(piece.inside(2.0 / 3), third);
    const glm::dvec4 to = value_at(piece.inside(1), two_thirds);
    const Segment segment{piece, from, to, -5.5 * from + 9.0 * third - 4.5 * two_thirds + to,
                          5.5 * to - 9.0 * two_thirds + 4.5 * third - from};
    const double tolerance = tolerance_for(glm::max(glm::abs(from), glm::abs(third)), to);
    const double length_s = piece.to_s - piece.from_s;
    if (length_s > 16 * resolution_s(piece.to_s - span_.from_s) && !follows(segment, tolerance)) {
      // Keys on whole frames let a bake put its steps on them.
      const double middle_s = piece.inside(0.5);
      const double frame_s = std::round(middle_s / document_.frame_s()) * document_.frame_s();
      const double split_s = std::abs(frame_s - middle_s) < length_s / 5.9 ? frame_s : middle_s;
      fit({{piece.from_s, split_s}}, from);
      fit({{split_s, piece.to_s}}, last_);
      return;
    }

    document_.tree().count_numbers(sizeof segment / sizeof(float));
    const auto near = [&](glm::dvec4 a, glm::dvec4 b) { return largest_part(a - b) <= tolerance; };
    flat_ = flat_ && near(from, third) && near(from, two_thirds) && near(from, to);
    straight_ = straight_ && near(third, straight(segment, 1.0 / 3)) &&
                near(two_thirds, straight(segment, 2.0 / 3)) && (!is_rotation_ || glm::dot(from, to) > 0);
    segments_.push_back(segment);
    io::limits::fbx_keys.check(segments_.size(), document_.path());
    last_ = to;
  }

  void add_key(double time_s, glm::dvec4 value, glm::dvec4 arriving = {}, glm::dvec4 leaving = {}) {
    const auto add = [&](glm::dvec4 numbers) {
      for (int i = 0; i < channel_.width; ++i) channel_.values.push_back(static_cast<float>(numbers[i]));
    };
    const bool cubic = channel_.interpolation == Channel::Interpolation::cubic;
    channel_.times_s.push_back(static_cast<float>(time_s - span_.from_s));
    if (cubic) add(arriving);
    add(value);
    if (cubic) add(leaving);
  }

  void write_steps(glm::dvec4 value, glm::dvec4 end) {
    channel_.interpolation = Channel::Interpolation::step;
    add_key(span_.from_s, value);
    for (const Segment& segment : segments_) {
      if (!alike(segment.from, value)) add_key(segment.piece.from_s, value = segment.from);
    }
    if (!alike(end, value)) add_key(span_.to_s, end);
  }

  /// A jump is two keys at one time.
  void write_keys(glm::dvec4 end) {
    if (!straight_) channel_.interpolation = Channel::Interpolation::cubic;
    channel_.times_s.reserve(segments_.size() + 1);
    channel_.values.reserve((segments_.size() + 1) * channel_.width * (straight_ ? 1 : 3));
    glm::dvec4 value = segments_[0].from;
    glm::dvec4 arriving(0);
    for (const Segment& segment : segments_) {
      const double length_s = std::max(segment.piece.to_s - segment.piece.from_s, 1e-9);
      if (segment.from != value) add_key(segment.piece.from_s, value, arriving);
      add_key(segment.piece.from_s, segment.from, arriving, segment.leaving / length_s);
      value = segment.to;
      arriving = segment.arriving / length_s;
    }
    add_key(span_.to_s, value, arriving);
    if (!alike(end, value)) add_key(span_.to_s, end);
  }

  const Document& document_;
  const Signal& signal_;
  TimeSpan span_;
  Channel channel_;
  bool is_rotation_;
  bool is_polynomial_;
  std::vector<Segment> segments_;
  glm::dvec4 last_;
  bool flat_ = true;  ///< Whether every segment so far is.
  bool straight_ = true;
};

}  // namespace

std::vector<Piece> pieces_of(std::span<const Curve* const> curves, TimeSpan span) {
  std::vector<double> times_s;
  for (const Curve* curve : curves) {
    const auto known = std::ssize(times_s);
    curve->add_breaks(span, times_s);
    // The curves of one property mostly have their keys at the same times.
    if (std::equal(times_s.begin(), times_s.begin() + known, times_s.begin() + known, times_s.end()))
      times_s.resize(known);
  }
  if (!std::is_sorted(times_s.begin(), times_s.end())) std::sort(times_s.begin(), times_s.end());
  times_s.push_back(span.to_s);

  std::vector<Piece> pieces;
  pieces.reserve(times_s.size());
  double from_s = span.from_s;
  for (const double time_s : times_s) {
    if (time_s - from_s > resolution_s(time_s - span.from_s)) pieces.push_back({{from_s, time_s}});
    from_s = time_s;
  }
  if (pieces.empty()) pieces.push_back({span});
  return pieces;
}

Channel resample(const Document& document, const Signal& signal, TimeSpan span, Channel channel) {
  return Resampler(document, signal, span, std::move(channel)).run();
}

}  // namespace zoetrope::anim::fbx
