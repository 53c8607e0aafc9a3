#include "zoetrope/app/loop/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app {

namespace {

/// Markdown that shows a user's text as it is.
std::string as_code(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c == '`' || c < ' '; }, ' ');
  return '`' + text + '`';
}

}  // namespace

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

ui::Line Comparison::drawn_by(const Row& row) const {
  return ui::Line("{} {}", io::format_count(row.cost ? row.cost->drawn : 0).c_str(), scene_.unit);
}

std::string Comparison::markdown() const {
  std::string table = fmt::format(
      "Zoetrope {}, at {}x{} {}, on `{}`\n\n"
      "Input: {}\n\n"
      "| Mode | Frame, ms | CPU, ms | GPU, ms | Draw calls | Triangles | GPU memory | Drawn |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|\n",
      scene_.title, scene_.size.x, scene_.size.y,
      scene_.samples > 1 ? fmt::format("with {}x multisampling", scene_.samples) : "without multisampling",
      scene_.renderer, as_code(scene_.input));
  std::string notes;
  for (const Row& row : rows_) {
    const char* name = name_of(row.mode);
    if (row.unmeasured != nullptr) notes += fmt::format("\n{}: {}\n", name, row.unmeasured);
    if (!row.cost) continue;
    const FrameCost& cost = *row.cost;
    table += fmt::format("| {} | {:.2f} | {:.2f} | {} | {} | {} | {} | {} |\n", name, cost.frame_ms,
                         cost.cpu_ms, cost.gpu_ms ? fmt::format("{:.2f}", *cost.gpu_ms) : "unavailable",
                         cost.draw_calls, io::format_count(cost.triangles).c_str(),
                         io::format_bytes(cost.gpu_bytes).c_str(), drawn_by(row).c_str());
  }
  if (!scene_.link_lacks.empty())
    return table + notes + "\nNo link can hold " + as_code(scene_.link_lacks) + ".\n";
  return table + notes + (scene_.link.empty() ? "" : "\n    " + scene_.link + "\n");
}

}  // namespace zoetrope::app
