#include "part_inspector.hpp"

#include <cmath>

#include "editor/edit.hpp"

namespace zoetrope::rig::demo {
namespace {

void tool_buttons(Studio& studio) {
  if (ui::button("Pose", 2, !studio.building())) studio.player.hold();
  ui::hint("Change the key that is held");
  if (ui::button("Build", 2, studio.building())) studio.player.rest();
  ui::hint("Change the creature itself, in every clip");
  int kind = 0;
  for (const char* label : {"Turn", "Move", "Resize"}) {
    if (ui::button(label, 3, studio.tools.kind == Tools::Kind(kind))) studio.tools.kind = Tools::Kind(kind);
    ++kind;
  }
  if (studio.building()) {
    ui::checkbox("Shape both sides alike", studio.tools.symmetric);
  } else {
    ui::checkbox("Pin paws", studio.tools.pin_paws);
    ui::hint("They stay where they are while the body moves");
  }
}

}  // namespace

void PartInspector::tree(Studio& studio, float height) {
  const std::vector<Part>& parts = studio.rig().parts;
  const int selected = studio.cursor().part;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, IM_COL32(0, 0, 0, 60));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  ImGui::BeginChild("tree", {0, height});
  ImGui::Spacing();
  for (int index = 0; index < count(parts); ++index) {
    int depth = 0;
    for (int up = parts[index].parent; up != none && depth < 10; up = parts[up].parent) ++depth;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float indent = 18 + 12 * static_cast<float>(depth);
    ImGui::Indent(indent);
    if (ui::item(parts[index].name, index == selected)) studio.select_part(shown_part_ = index);
    ImGui::Unindent(indent);
    if (ImGui::IsItemHovered()) hovered_part_ = index;
    if (index == selected && shown_part_ != selected && studio.cursor().part == selected)
      ImGui::SetScrollHereY();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int level = 0; level < depth; ++level) {
      const float x = corner.x + 9 + 12 * static_cast<float>(level);
      list.AddRectFilled({x, corner.y - 2}, {x + 1, corner.y + ImGui::GetTextLineHeight() + 1},
                         IM_COL32(255, 255, 255, 36));
    }
    const io::Rgba color = parts[index].color;
    list.AddRectFilled({corner.x + indent - 13, corner.y + 4}, {corner.x + indent - 4, corner.y + 13},
                       IM_COL32(color.r, color.g, color.b, 255), 2);
  }
  shown_part_ = studio.cursor().part;
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

bool PartInspector::angles(glm::vec3& angles_deg) {
  bool changed = false;
  for (int axis = 0; axis < 3; ++axis) {
    // The range grows to hold the angle, but not under the user's hand.
    float& range_deg = slider_ranges_deg_[axis];
    if (!ImGui::IsAnyItemActive()) range_deg = 180 * (std::floor(std::abs(angles_deg[axis]) / 180) + 1);
    changed = angle_slider(axis, angles_deg[axis], range_deg) || changed;
  }
  return changed;
}

void PartInspector::pose(Studio& studio, int part, float unit) {
  const Pose& keyed = studio.document.key().pose;
  ui::text(studio.rig().parts[part].name, ui::color::accent);
  if (glm::vec3 angles_deg = keyed.rotations_deg[part]; angles(angles_deg))
    studio.adjust_pose("turning a part", part, [=](Pose& own) { own.rotations_deg[part] = angles_deg; });
  if (glm::vec3 by = keyed.translation(part); lengths("Offset", by, unit))
    studio.adjust_pose("moving a part", part, [=](Pose& own) { own.set_translation(part, by); });
  ui::hint("Moves this part in this key");
  if (glm::vec3 scale = keyed.scale(part); lengths("Scale", scale, 2, 0))
    studio.adjust_pose("scaling a part", part, [=](Pose& own) { own.set_scale(part, tidy_scales(scale)); });
  if (glm::vec3 shift = keyed.shift; lengths("Shift", shift, unit))
    studio.adjust_pose("shifting", none, [=](Pose& own) { own.shift = shift; });
  ui::hint("Moves the whole creature in this key");
}

void PartInspector::draw(app::Shell& shell, Studio& studio, float unit, float tree_height) {
  tool_buttons(studio);
  tree(studio, tree_height);
  if (studio.building()) {
    build(shell, studio, unit);
  } else if (studio.cursor().part != none) {
    pose(studio, studio.cursor().part, unit);
  } else {
    ui::note(
        "Choose a part here or on the creature, then drag it or its handles. Drag a paw, and the leg "
        "follows.");
  }
}

}  // namespace zoetrope::rig::demo
