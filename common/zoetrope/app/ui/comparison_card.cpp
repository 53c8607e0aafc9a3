// The result of Compare: for each mode, a bar for its time and one for its memory.
#include <algorithm>

#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app::ui {
namespace {

/// `caption` and `share` take the cost of a row that has one.
template <class Caption, class Share>
void draw_bars(const Comparison& comparison, const char* heading, Caption caption, Share share) {
  constexpr float name_width = 58;
  note(heading);
  for (const Comparison::Row& row : comparison.rows()) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name_of(row.mode));
    ImGui::SameLine(left + name_width);
    if (row.cost) {
      meter(share(*row.cost), caption(*row.cost),
            row.mode == Mode::tuned ? IM_COL32(126, 217, 163, 110) : IM_COL32(255, 170, 60, 110));
    } else {
      meter(0, comparison.running() && comparison.mode() == row.mode ? "Measuring…" : "–");
    }
  }
}

}  // namespace

Request draw_comparison(const Comparison& comparison, float left, float bottom) {
  constexpr float widest = 420;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float width = std::clamp(display.x - left - 2 * margin, 1.0F, widest);
  ImGui::SetNextWindowPos({(left + display.x) / 2, bottom - margin / 2}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(bottom - page_buttons.y - margin, 60.0F)});
  ImGui::Begin("Comparison", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  keyboard_stop();
  ImGui::PushFont(font(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 2});

  const float slowest_ms = comparison.slowest_ms();
  std::uint64_t most_bytes = 1;
  for (const Comparison::Row& row : comparison.rows())
    most_bytes = std::max(most_bytes, row.cost ? row.cost->gpu_bytes : 0);
  draw_bars(
      comparison, "Time for a frame",
      [](const FrameCost& cost) {
        return Line("{:.2f} ms, of which CPU {:.2f}", cost.frame_ms, cost.cpu_ms);
      },
      [&](const FrameCost& cost) { return cost.frame_ms / slowest_ms; });
  draw_bars(
      comparison, "GPU memory",
      [](const FrameCost& cost) { return Line("{}", io::format_bytes(cost.gpu_bytes).c_str()); },
      [&](const FrameCost& cost) {
        return static_cast<float>(cost.gpu_bytes) / static_cast<float>(most_bytes);
      });
  note(Line("Drawn of {}", comparison.scene().input));
  for (const Comparison::Row& row : comparison.rows()) {
    if (row.unmeasured != nullptr) note(Line("{}: {}", name_of(row.mode), row.unmeasured), color::accent);
    if (row.cost) note(Line("{}: {}", name_of(row.mode), comparison.drawn_by(row).c_str()), color::text);
  }
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight() + 2});
  draw_fitted(comparison.scene().renderer, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x, color::dim);
  ImGui::PopStyleVar(2);

  Request request = Request::none;
  ImGui::BeginDisabled(comparison.running());
  if (button("Copy as Markdown", 2, !comparison.running())) request = Request::copy_comparison;
  ImGui::EndDisabled();
  if (button(comparison.running() ? "Stop measuring" : "Close", 2)) request = Request::close_comparison;
  ImGui::PopFont();
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
