// Wall time since a moment.
#pragma once

#include <chrono>

namespace zoetrope::app {

class Stopwatch {
 public:
  double elapsed_ms() const { return std::chrono::duration<double, std::milli>(now() - start_).count(); }

  /// Returns elapsed_ms() and starts again.
  double lap_ms() {
    const double elapsed = elapsed_ms();
    start_ = now();
    return elapsed;
  }

 private:
  static std::chrono::steady_clock::time_point now() { return std::chrono::steady_clock::now(); }

  std::chrono::steady_clock::time_point start_ = now();
};

}  // namespace zoetrope::app
