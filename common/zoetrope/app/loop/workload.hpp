// What a frame's costs are the costs of, so that the table of modes compares like with like.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

#include "zoetrope/io/random.hpp"

namespace zoetrope::app {

struct Workload {
  /// The fingerprint() of all that the modes' costs depend on. When it changes, the table starts again.
  std::uint64_t key = 0;

  /// Why this frame does not show what the chosen mode costs; null if it does.
  const char* unmeasured = nullptr;

  /// Where there is a number of something: how many are drawn, of how many, and what they are.
  int drawn = 0;
  int wanted = 0;
  const char* unit = "";

  /// Whether the demo heeds Frame::load. It does not once the user has chosen the number.
  bool can_thin = false;
};

template <class... Values>
std::uint64_t fingerprint(const Values&... values) {
  std::uint64_t key = 0;
  ((key = io::scramble(key + 1 + std::hash<Values>()(values))), ...);
  return key;
}

/// What Frame::load leaves of `count`.
inline int thinned(int count, float load) {
  return std::max(static_cast<int>(std::lround(static_cast<float>(count) * load)), 1);
}

}  // namespace zoetrope::app
