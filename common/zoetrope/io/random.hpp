// Seeded randomness that gives the same numbers with every compiler, which <random>'s distributions do not.
#pragma once

#include <cstdint>

namespace zoetrope::io {

/// Scatters the bits of `value`: neighbouring inputs give unrelated outputs.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBULL;
  return value ^ (value >> 31U);
}

/// SplitMix64. Further keys pick independent streams, as in Random(seed, character, lap).
class Random {
 public:
  template <class... Keys>
  constexpr explicit Random(std::uint64_t seed, Keys... keys) : state_(seed) {
    ((state_ = bits() ^ static_cast<std::uint64_t>(keys)), ...);
  }

  constexpr std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15ULL); }

  /// In [least, bound).
  constexpr float uniform(float least = 0, float bound = 1) {
    return least + (bound - least) * (static_cast<float>(bits() >> 40U) * 0x1p-24F);
  }

  /// In [least, most].
  constexpr int integer(int least, int most) {
    const auto choices = static_cast<std::uint64_t>(std::int64_t{most} - least + 1);
    return static_cast<int>(least + static_cast<std::int64_t>(bits() % choices));
  }

 private:
  std::uint64_t state_;
};

}  // namespace zoetrope::io
