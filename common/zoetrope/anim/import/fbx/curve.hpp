// An animation curve: one number over time.
#pragma once

#include "zoetrope/anim/import/fbx/document.hpp"

namespace zoetrope::anim::fbx {

struct TimeSpan {
  double from_s = 0;
  double to_s = 0;
};

class Curve {
 public:
  /// Throws io::Error.
  Curve(const Document& document, Record record);

  bool has_keys() const { return !keys_.empty(); }
  bool varies() const { return keys_.size() > 1; }

  /// Whether its value may jump at a key.
  bool jumps() const { return jumps_; }

  /// Whether it is a polynomial from each key to the next, as it is unless its tangents have weights.
  bool is_polynomial() const { return is_polynomial_; }

  /// Whether a key has a velocity, which MotionBuilder can set and which is not played.
  bool has_velocity() const { return has_velocity_; }

  /// The most that its value differs between two keys in a row.
  double largest_step() const { return largest_step_; }

  /// Needs a key.
  double at(double time_s) const;

  /// Adds the times in `span` at which it is not smooth: its keys and their repeats. Throws io::Error.
  void add_breaks(TimeSpan span, std::vector<double>& times_s) const;

 private:
  /// The value of a key, and the way from it to the next.
  struct Key {
    enum class Way : std::uint8_t { hold, hold_next, linear, cubic, weighted };

    double time_s = 0;
    float value = 0;
    Way way = Way::linear;
    float out_slope = 0;  ///< Per second.
    float next_in_slope = 0;
    float out_weight = 0;  ///< The length of a handle, as a share of the time to the next key.
    float next_in_weight = 0;
  };
  struct Extrapolation {
    char type = 'C';  ///< Constant, Keep the slope, Repeat, Mirror, or repeat and Add what a cycle gains.
    double cycles = 0;
  };
  struct Attribute;

  static Extrapolation extrapolation_of(Record record);
  void set_tangents(std::span<const Attribute* const> attributes);
  double between_keys(double time_s) const;
  double beyond_keys(double time_s) const;

  const Tree& tree_;
  std::vector<Key> keys_;  ///< Just one if it is constant.
  Extrapolation before_;
  Extrapolation after_;
  bool jumps_ = false;
  bool is_polynomial_ = true;
  bool has_velocity_ = false;
  double largest_step_ = 0;
  mutable std::size_t last_key_ = 0;  ///< Where the last search ended, since sampling goes forward.
};

}  // namespace zoetrope::anim::fbx
