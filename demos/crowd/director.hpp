// Decides what each character does. An order is a pure function of the character and the time, so the same
// time always gives the same picture; and it holds for a while, so only a few cells need new ones in any
// frame.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/cells.hpp"

namespace zoetrope::crowd {

inline constexpr double tau = 6.283185307179586;

class Director {
 public:
  virtual ~Director() = default;

  std::span<const vat::Character> characters() const { return characters_; }

  /// Characters that are posed on the CPU in every mode.
  virtual std::span<const vat::Character> leaders(double /*time_s*/) { return {}; }

  /// Where they all stay.
  virtual anim::Box bounds() const = 0;

  /// Renews the orders that have run out, and tells `changed(first, characters)` of each run of them.
  template <class Changed>
  void advance(double time_s, Changed changed) {
    // Cells take turns in stripes, so that a frame touches a few runs of them.
    for (std::size_t turn = 0; turn < turns; ++turn) {
      const double offset_s = order_s_ * static_cast<double>(turn * 27 % turns) / turns;
      const auto round = static_cast<long long>(std::floor((time_s + offset_s) / order_s_));
      if (std::exchange(rounds_[turn], round) == round) continue;
      for (std::size_t first = turn * stripe_; first < characters_.size(); first += turns * stripe_) {
        const std::span<vat::Character> run =
            std::span(characters_).subspan(first, std::min(stripe_, characters_.size() - first));
        for (std::size_t i = 0; i < run.size(); ++i)
          run[i] = order(first + i, round, static_cast<double>(round) * order_s_ - offset_s);
        changed(first, std::span<const vat::Character>(run));
      }
    }
  }

 protected:
  /// `order_s` is a power of two, so that orders start on the GPU's ticks.
  Director(std::size_t count, double order_s)
      : characters_(count),
        order_s_(order_s),
        stripe_(vat::cell_size * (1 + count / 8192)),
        rounds_(turns, std::numeric_limits<long long>::min()) {}

  /// A character's `round`-th order, which starts at `since_s`.
  virtual vat::Character order(std::size_t index, long long round, double since_s) const = 0;

 private:
  static constexpr std::size_t turns = 64;

  std::vector<vat::Character> characters_;
  double order_s_;
  std::size_t stripe_;
  std::vector<long long> rounds_;
};

}  // namespace zoetrope::crowd
