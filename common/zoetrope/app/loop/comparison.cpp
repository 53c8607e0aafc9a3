#include "zoetrope/app/loop/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app {

Comparison::Comparison(const DemoInfo& info, Scene scene) : scene_(std::move(scene)) {
  for (const Mode mode : all_modes) {
    if (description_of(mode, info) != nullptr) rows_.push_back({mode});
  }
}

void Comparison::record(const FrameCost& sample, double elapsed_ms, const char* unmeasured) {
  constexpr std::size_t least_samples = 3;
  constexpr double least_ms = 600;
  Row& row = rows_[next_];
  row.unmeasured = unmeasured;
  // A mode's first sample compiles its shaders and fills its buffers, so it is left out.
  if (!samples_.empty()) sampled_ms_ += elapsed_ms;
  samples_.push_back(sample);
  if (unmeasured == nullptr) {
    if (samples_.size() <= least_samples || sampled_ms_ < least_ms) return;
    const auto median = samples_.begin() + 1 + (std::ssize(samples_) - 1) / 2;
    std::nth_element(samples_.begin() + 1, median, samples_.end(),
                     [](const FrameCost& a, const FrameCost& b) { return a.frame_ms < b.frame_ms; });
    row.cost = *median;
  }
  samples_.clear();
  sampled_ms_ = 0;
  ++next_;
}

float Comparison::slowest_ms() const {
  float slowest = 0;
  for (const Row& row : rows_) slowest = std::max(slowest, row.cost ? row.cost->frame_ms : 0);
  return slowest;
}

bool Comparison::drew_fewer(const Row& row) const {
  return row.cost && std::any_of(rows_.begin(), rows_.end(), [&](const Row& other) {
           return other.cost && other.cost->drawn > row.cost->drawn;
         });
}

std::string Comparison::markdown() const {
  std::string table = fmt::format(
      "Zoetrope {}, at {}x{} {}, on `{}`\n\n"
      "| Mode | Frame, ms | CPU, ms | GPU, ms | Draw calls | Triangles | GPU memory |\n"
      "|---|--:|--:|--:|--:|--:|--:|\n",
      scene_.title, scene_.size.x, scene_.size.y,
      scene_.samples > 1 ? fmt::format("with {}x multisampling", scene_.samples) : "without multisampling",
      scene_.renderer);
  std::string notes;
  for (const Row& row : rows_) {
    const char* name = name_of(row.mode);
    if (row.unmeasured != nullptr) notes += fmt::format("\n{}: {}\n", name, row.unmeasured);
    if (!row.cost) continue;
    const FrameCost& cost = *row.cost;
    table += fmt::format("| {} | {:.2f} | {:.2f} | {} | {} | {} | {} |\n", name, cost.frame_ms, cost.cpu_ms,
                         cost.gpu_ms ? fmt::format("{:.2f}", *cost.gpu_ms) : "unavailable", cost.draw_calls,
                         io::format_count(cost.triangles).c_str(), io::format_bytes(cost.gpu_bytes).c_str());
    if (drew_fewer(row))
      notes +=
          fmt::format("\n{} drew only {} {}.\n", name, io::format_count(cost.drawn).c_str(), scene_.unit);
  }
  return table + notes + (scene_.link.empty() ? "" : "\n    " + scene_.link + "\n");
}

}  // namespace zoetrope::app
