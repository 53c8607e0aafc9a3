// Decides what each character does. Instance data is a pure function of the character and the time, so the
// same time always gives the same picture; and it holds for a period, so only a few cells are renewed in any
// frame.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "zoetrope/anim/model.hpp"
#include "zoetrope/io/random.hpp"
#include "zoetrope/vat/character.hpp"

#include "site.hpp"

namespace zoetrope::crowd {

inline constexpr double tau = 6.283185307179586;

class Director {
 public:
  virtual ~Director() = default;

  std::span<const vat::Character> characters() const { return characters_; }

  /// From now on the caller decides what this one does.
  vat::Character& take_over(std::size_t index) {
    taken_[index] = true;
    return characters_[index];
  }

  /// Characters that are posed on the CPU in every mode.
  virtual std::span<const vat::Character> leaders(double /*time_s*/) { return {}; }

  /// Where they all stay, in the model's units.
  virtual anim::Box bounds() const = 0;

  /// Renews the characters whose period is over, and tells `changed(first, characters)` of each run of them.
  template <class Changed>
  void advance(double time_s, const Site& site, Changed changed) {
    // The list is cut into stripes whose periods are staggered, so that a frame renews only a few runs.
    for (std::size_t turn = 0; turn < turns; ++turn) {
      const double offset_s = period_s_ * static_cast<double>(turn * 27 % turns) / turns;
      const auto period = static_cast<long long>(std::floor((time_s + offset_s) / period_s_));
      if (std::exchange(periods_[turn], period) == period) continue;
      for (std::size_t first = turn * stripe_; first < characters_.size(); first += turns * stripe_) {
        const std::span<vat::Character> run =
            std::span(characters_).subspan(first, std::min(stripe_, characters_.size() - first));
        for (std::size_t i = 0; i < run.size(); ++i) {
          if (taken_[first + i]) continue;
          run[i] = instance(first + i, period, static_cast<double>(period) * period_s_ - offset_s);
          site.place(run[i]);
        }
        changed(first, std::span<const vat::Character>(run));
      }
    }
  }

 protected:
  /// `period_s` is a power of two, so that periods start on the GPU's ticks.
  Director(std::size_t count, double period_s)
      : characters_(count),
        taken_(count),
        period_s_(period_s),
        stripe_(vat::cell_size * (1 + count / 8192)),
        periods_(turns, std::numeric_limits<long long>::min()) {}

  /// A character in the period of this number, which starts at `since_s`.
  virtual vat::Character instance(std::size_t index, long long period, double since_s) const = 0;

 private:
  static constexpr std::size_t turns = 64;

  std::vector<vat::Character> characters_;
  std::vector<bool> taken_;
  double period_s_;
  std::size_t stripe_;
  std::vector<long long> periods_;
};

}  // namespace zoetrope::crowd
