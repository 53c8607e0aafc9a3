#include "zoetrope/app/costs.hpp"

#include <algorithm>

namespace zoetrope::app {

void Costs::record(Mode mode, const FrameCost& cost) {
  last = cost;
  history_ms[next] = cost.frame_ms;
  next = (next + 1) % history_ms.size();

  std::optional<FrameCost>& running = by_mode[static_cast<std::size_t>(mode)];
  FrameCost smoothed = cost;
  if (running && running->frame_ms > 0) {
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
