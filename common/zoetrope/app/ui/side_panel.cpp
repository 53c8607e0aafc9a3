// The side panel: title, modes with their costs, the demo's controls, the frame-time graph and help.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/io/text.hpp"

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

void draw_modes(const Subject& subject) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, 14});
  draw_columns({"frame", "CPU", "memory"}, color::dim);
  for (const Mode mode : all_modes) {
    const char* description = description_of(mode, subject.info);
    if (description == nullptr) continue;
    const bool current = mode == subject.settings.mode;
    if (button(name_of(mode), 1, current)) subject.settings.mode = mode;
    if (const auto& cost = subject.costs.by_mode[static_cast<std::size_t>(mode)]) {
      draw_columns({cost->frame_ms > 0 ? milliseconds(cost->frame_ms).c_str() : "–",
                    cost->frame_ms > 0 ? milliseconds(cost->cpu_ms).c_str() : "–",
                    io::format_bytes(cost->gpu_bytes).c_str()},
                   current ? color::text : color::dim);
    } else {
      draw_columns({"", "", "try it"}, color::dim);
    }
    if (!current) hint(description);
  }
  ImGui::PopStyleVar(2);
  ImGui::Spacing();
  note(description_of(subject.settings.mode, subject.info));
}

void draw_costs(const Subject& subject) {
  const Costs& costs = subject.costs;
  const float slowest = *std::max_element(costs.history_ms.begin(), costs.history_ms.end());
  ImGui::PlotLines("##frames", costs.history_ms.data(), static_cast<int>(costs.history_ms.size()),
                   static_cast<int>(costs.next), nullptr, 0, std::max(slowest * 1.25F, 20.0F),
                   {ImGui::GetContentRegionAvail().x, 40});

  const FrameCost cost = costs.by_mode[static_cast<std::size_t>(subject.settings.mode)].value_or(costs.last);
  ImGui::PushFont(font(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  figure("GPU time", cost.gpu_ms && cost.frame_ms > 0 ? milliseconds(*cost.gpu_ms).c_str() : "unavailable");
  figure("Draw calls", io::format_count(cost.draw_calls).c_str());
  figure("Triangles", io::format_count(cost.triangles).c_str());
  figure("GPU memory", io::format_bytes(cost.gpu_bytes).c_str());
  ImGui::PopStyleVar();
  ImGui::PopFont();
  note(subject.renderer);
}

void draw_controls(std::string_view lines) {
  ImGui::PushFont(font(Font::small));
  const float column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x * 0.45F;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    const std::size_t tab = line.find('\t');
    ImGui::PushTextWrapPos(column - 8);
    ImGui::TextUnformatted(line.data(), line.data() + std::min(tab, line.size()));
    ImGui::PopTextWrapPos();
    ImGui::SameLine(column);
    text(line.substr(tab + 1), color::dim);
  }
  ImGui::PopFont();
}

Request draw_actions(const Subject& subject) {
  Request request = Request::none;
  const int parts = subject.is_page ? 4 : 3;
  ImGui::PushFont(font(Font::small));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 5});
  if (button("Open…", parts)) request = Request::open_files;
  hint(subject.info.inputs);
  if (subject.is_page && button("Folder…", parts)) request = Request::open_folder;
  if (button("Screenshot", parts)) request = Request::screenshot;
  if (button(subject.is_page ? "Copy link" : "Copy command", parts)) request = Request::copy_link;
  ImGui::PopStyleVar();
  ImGui::PopFont();
  return request;
}

/// A finger has no wheel, so dragging on the panel's background scrolls it.
void scroll_by_dragging() {
  bool& dragging = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("dragging"));
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    dragging = ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered();
  if (dragging && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
  }
}

}  // namespace

Request draw_side_panel(const Subject& subject, bool& folded, float bottom) {
  ImGui::SetNextWindowPos({margin, margin});
  if (folded) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
    ImGui::Begin("Folded", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    folded = !icon_button("Show the panel", Icon::menu);
    ImGui::End();
    ImGui::PopStyleVar();
    return Request::none;
  }

  const float width = std::min(side_panel_width, ImGui::GetIO().DisplaySize.x - 2 * margin);
  const bool meets_buttons =
      subject.is_page && margin + width > ImGui::GetIO().DisplaySize.x - page_buttons.x;
  const float top = meets_buttons ? page_buttons.y + margin / 2 : margin;
  ImGui::SetNextWindowPos({margin, top});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, bottom - top});
  ImGui::Begin("Panel", nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus);
  keyboard_stop();

  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::PushFont(font(Font::title));
  ImGui::TextUnformatted(subject.info.title);
  ImGui::PopFont();
  ImGui::SameLine(right - 28);
  folded = icon_button("Fold the panel", Icon::fold);
  note(subject.info.summary);
  const Request request = draw_actions(subject);
  draw_modes(subject);

  ImGui::PushID("demo");
  subject.demo.panel();
  ImGui::PopID();

  if (section("Cost")) draw_costs(subject);
  if (section("How it works", false)) note(subject.info.how_it_works, color::text);
  if (section("Controls", false)) {
    draw_controls(subject.info.controls);
    draw_controls(shared_controls);
  }
  scroll_by_dragging();
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
