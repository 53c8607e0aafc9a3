#include "rows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "zoetrope/app/ui/gizmo.hpp"

namespace zoetrope::rig::demo {

void short_row(const char* label, float label_width, ImU32 tint) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(tint), "%s", label);
  ImGui::SameLine(left + label_width);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool lengths(const char* label, glm::vec3& value, float unit, float least) {
  short_row(label);
  ImGui::PushID(label);
  const bool changed = ImGui::DragFloat3("##lengths", &value[0], 0.002F * unit, least, longest_length,
                                         unit > 10 ? "%.1f" : "%.3f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  ui::expose(label);
  return changed;
}

bool angle_slider(int axis, float& angle_deg, float range_deg) {
  const char* label = std::array{"X", "Y", "Z"}[axis];
  short_row(label, 20, ui::axis_colors[axis]);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float middle = corner.x + ImGui::CalcItemWidth() / 2;
  const float end = middle + (middle - corner.x) * std::clamp(angle_deg / range_deg, -1.0F, 1.0F);
  const ImU32 wash = (ui::axis_colors[axis] & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 90);
  ImGui::GetWindowDrawList()->AddRectFilled(
      {std::min(middle, end), corner.y}, {std::max(middle, end), corner.y + ImGui::GetFrameHeight()}, wash);
  ImGui::PushID(axis);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
  bool changed = ImGui::SliderFloat("##angle", &angle_deg, -range_deg, range_deg, "%.1f°");
  ImGui::PopStyleColor(2);
  ImGui::PopID();
  ui::expose(label);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    angle_deg = 0;
    changed = true;
  }
  ui::hint("Ctrl+click to type any angle, even past 180. Right-click for 0.");
  angle_deg = std::clamp(angle_deg, -largest_angle_deg, largest_angle_deg);
  return changed && std::isfinite(angle_deg);
}

std::optional<NameBox::Entry> NameBox::operate(const char* label, const std::string& name, int owner) {
  if (owner_ == none) {
    text_.fill(0);
    name.copy(text_.data(), text_.size() - 1);
  }
  ui::row(label);
  ImGui::PushID(label);
  ImGui::InputText("##name", text_.data(), text_.size(), ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();
  ui::expose(label);
  ui::need_glyphs(text_.data());
  std::optional<Entry> entry;
  if (ImGui::IsItemDeactivatedAfterEdit() && owner_ != none) entry = {owner_, text_.data()};
  if (ImGui::IsItemActivated()) owner_ = owner;
  if (!ImGui::IsItemActive()) owner_ = none;
  return entry;
}

}  // namespace zoetrope::rig::demo
