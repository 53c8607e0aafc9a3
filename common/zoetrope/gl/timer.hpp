// Measures time on the GPU, where the device has a timer, without waiting for it.
#pragma once

#include <array>
#include <optional>

#include "zoetrope/gl/device.hpp"

namespace zoetrope::gl {

class Timer {
 public:
  explicit Timer(Device& device);

  /// Bracket one frame's drawing. A frame is passed over while all queries are still in flight.
  void begin();
  void end();

  /// The newest finished measurement; never one on a device without a timer.
  std::optional<float> latest_ms();

 private:
  bool can_be_disjoint_;
  std::array<Object, 4> queries_;
  unsigned begun_ = 0;
  unsigned collected_ = 0;
  bool running_ = false;
  std::optional<float> latest_ms_;
};

}  // namespace zoetrope::gl
