#include "zoetrope/app/loop/costs.hpp"

#include <algorithm>

namespace zoetrope::app {

void Costs::record(Mode drawn_by, const Workload& drawn, FrameCost cost) {
  // The first frame after a change sets it up, and its time is partly the last one's.
  const bool is_first = drawn.key != workload.key || drawn_by != mode || workload.unmeasured != nullptr;
  if (drawn.key != workload.key) by_mode = {};
  mode = drawn_by;
  workload = drawn;
  cost.drawn = drawn.drawn;
  last = cost;
  history_ms[next] = cost.frame_ms;
  next = (next + 1) % history_ms.size();
  if (drawn.unmeasured != nullptr) return;
  if (is_first) cost.frame_ms = 0;

  std::optional<FrameCost>& running = by_mode[static_cast<std::size_t>(mode)];
  FrameCost smoothed = cost;
  if (!is_first && running && running->frame_ms > 0) {
    constexpr float settling_ms = 400;
    const float weight = std::clamp(cost.frame_ms / settling_ms, 0.02F, 0.5F);
    const auto blend = [&](float before, float now) { return before + (now - before) * weight; };
    smoothed.frame_ms = blend(running->frame_ms, cost.frame_ms);
    smoothed.cpu_ms = blend(running->cpu_ms, cost.cpu_ms);
    if (running->gpu_ms && cost.gpu_ms) smoothed.gpu_ms = blend(*running->gpu_ms, *cost.gpu_ms);
  }
  running = smoothed;
}

}  // namespace zoetrope::app
