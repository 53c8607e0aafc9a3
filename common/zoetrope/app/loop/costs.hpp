// What frames cost: the last one, a short history for the graph, and a running figure for each mode.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "zoetrope/app/demo.hpp"

namespace zoetrope::app {

/// The demo's share alone: the panels and the host's framebuffer are left out. Only `allocations` counts them
/// too.
struct FrameCost {
  float frame_ms = 0;
  float cpu_ms = 0;
  std::optional<float> gpu_ms;
  std::uint64_t draw_calls = 0;
  std::uint64_t triangles = 0;
  std::uint64_t gpu_bytes = 0;
  std::uint64_t allocations = 0;
  int drawn = 0;  ///< As in Workload.
};

struct Costs {
  FrameCost last;
  std::array<std::optional<FrameCost>, 3> by_mode;  ///< Times are smoothed.
  std::array<float, 120> history_ms{};              ///< A ring; the oldest is at `next`.
  std::size_t next = 0;

  Workload workload;  ///< Of the last frame.
  Mode mode = Mode::tuned;

  /// The last frame's mode, with its times smoothed where they can be.
  const FrameCost& steady() const {
    const std::optional<FrameCost>& smoothed = by_mode[static_cast<std::size_t>(mode)];
    return smoothed && workload.unmeasured == nullptr ? *smoothed : last;
  }

  void record(Mode drawn_by, const Workload& drawn, FrameCost cost);
};

}  // namespace zoetrope::app
