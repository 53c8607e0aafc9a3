// What frames cost: the table of modes, and the figures of the last frame.
#include <algorithm>
#include <cstdio>

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app::ui {
namespace {

io::ShortText milliseconds(float value) {
  io::ShortText result;
  std::snprintf(result.characters.data(), result.characters.size(), value < 10 ? "%.2f ms" : "%.1f ms",
                value);
  return result;
}

/// Three right-aligned figures over the item before.
void draw_columns(const std::array<const char*, 3>& cells, ImU32 tint) {
  constexpr float column_width = 72;
  ImGui::PushFont(font(Font::small));
  float right = ImGui::GetItemRectMax().x - 8 - 2 * column_width;
  const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
  for (const char* cell : cells) {
    const ImVec2 size = ImGui::CalcTextSize(cell);
    ImGui::GetWindowDrawList()->AddText({right - size.x, middle - size.y / 2}, tint, cell);
    right += column_width;
  }
  ImGui::PopFont();
}

}  // namespace

void draw_modes(const Subject& subject) {
  const Costs& costs = subject.costs;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, 14});
  draw_columns({"frame", "CPU", "memory"}, color::dim);
  int most_drawn = 0;
  for (const Mode mode : all_modes) {
    const char* description = description_of(mode, subject.info);
    if (description == nullptr) continue;
    const bool current = mode == subject.settings.mode;
    if (button(name_of(mode), 1, current)) subject.settings.mode = mode;
    if (const auto& cost = costs.by_mode[static_cast<std::size_t>(mode)]) {
      draw_columns({cost->frame_ms > 0 ? milliseconds(cost->frame_ms).c_str() : "–",
                    cost->frame_ms > 0 ? milliseconds(cost->cpu_ms).c_str() : "–",
                    io::format_bytes(cost->gpu_bytes).c_str()},
                   current ? color::text : color::dim);
      most_drawn = std::max(most_drawn, cost->drawn);
    } else {
      draw_columns({"", "", current ? "–" : "try it"}, color::dim);
    }
    if (!current) hint(description);
  }
  ImGui::PopStyleVar(2);
  ImGui::Spacing();
  note(description_of(subject.settings.mode, subject.info));

  for (const Mode mode : all_modes) {
    const auto& cost = costs.by_mode[static_cast<std::size_t>(mode)];
    if (!cost || cost->drawn == most_drawn) continue;
    note(Line("The row of {} is for only {} {}.", name_of(mode), io::format_count(cost->drawn).c_str(),
              costs.workload.unit),
         color::accent);
  }
  if (costs.workload.unmeasured != nullptr) note(costs.workload.unmeasured, color::accent);
}

Line summary_of(const Costs& costs, std::string_view pattern) {
  const FrameCost& cost = costs.steady();
  if (cost.frame_ms == 0 || cost.triangles == 0) return Line("Measuring…");
  return Line(fmt::runtime(pattern), fmt::arg("cpu", milliseconds(cost.cpu_ms).c_str()),
              fmt::arg("triangles", io::format_count(cost.triangles).c_str()),
              fmt::arg("memory", io::format_bytes(cost.gpu_bytes).c_str()));
}

void draw_costs(const Subject& subject) {
  const Costs& costs = subject.costs;
  ImGui::PushFont(font(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {10, 1});
  const float slowest = *std::max_element(costs.history_ms.begin(), costs.history_ms.end());
  ImGui::PlotLines("##frames", costs.history_ms.data(), static_cast<int>(costs.history_ms.size()),
                   static_cast<int>(costs.next), "Frame time", 0, std::max(slowest * 1.5F, 20.0F),
                   {0.42F * ImGui::GetContentRegionAvail().x, 4 * ImGui::GetTextLineHeightWithSpacing() - 1});

  const FrameCost& cost = costs.steady();
  ImGui::SameLine();
  ImGui::BeginGroup();
  figure("GPU time", cost.gpu_ms ? milliseconds(*cost.gpu_ms).c_str() : "unavailable");
  figure("Draw calls", io::format_count(cost.draw_calls).c_str());
  figure("Triangles", io::format_count(cost.triangles).c_str());
  figure("GPU memory", io::format_bytes(cost.gpu_bytes).c_str());
  ImGui::EndGroup();

  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight() + 3});
  expose("Renderer");
  const ImVec2 corner = ImGui::GetItemRectMin();
  if (!draw_fitted(subject.renderer, {corner.x, corner.y + 3}, ImGui::GetItemRectSize().x, color::dim))
    hint(Line("{}", subject.renderer).c_str());
  ImGui::PopStyleVar();
  ImGui::PopFont();
  note(subject.adapted, color::accent);
}

}  // namespace zoetrope::app::ui
