#pragma once

#include <algorithm>
#include <array>
#include <chrono>

namespace zoetrope::test {

template <class Work>
double once_ms(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// `frame` gets the time in seconds.
template <class Frame>
double median_ms(Frame frame) {
  std::array<double, 31> times{};
  for (std::size_t i = 0; i < times.size(); ++i)
    times[i] = once_ms([&] { frame(static_cast<float>(i) / 60); });
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace zoetrope::test
