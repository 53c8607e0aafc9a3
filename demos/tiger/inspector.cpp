#include "inspector.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "zoetrope/app/ui/gizmo.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/rig/edit.hpp"

namespace zoetrope::rig::demo {
namespace {

namespace ui = app::ui;

/// A row whose label takes less room than the shared widgets give it.
void short_row(const char* label, float label_width, ImU32 tint = ui::color::text) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(tint), "%s", label);
  ImGui::SameLine(left + label_width);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool lengths(const char* label, glm::vec3& value, float unit, float least = -longest_length) {
  short_row(label, 56);
  ImGui::PushID(label);
  const bool changed = ImGui::DragFloat3("##lengths", &value[0], 0.002F * unit, least, longest_length,
                                         unit > 10 ? "%.1f" : "%.3f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  ui::expose(label);
  return changed;
}

/// Filled from the middle. A typed value may go beyond the range.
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

}  // namespace

void Inspector::tree(Studio& studio, float height) {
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

void Inspector::angles(Studio& studio, int part) {
  for (int axis = 0; axis < 3; ++axis) {
    float angle_deg = studio.document.key().pose.rotations_deg[part][axis];
    // The range grows to hold the angle, but not under the user's hand.
    float& range_deg = slider_ranges_deg_[axis];
    if (!ImGui::IsAnyItemActive()) range_deg = 180 * (std::floor(std::abs(angle_deg) / 180) + 1);
    if (!angle_slider(axis, angle_deg, range_deg)) continue;
    studio.adjust_pose("turning a part", [=](Pose& pose) { pose.rotations_deg[part][axis] = angle_deg; });
  }
}

void Inspector::shape(Studio& studio, int part, float unit) {
  const Part& own = studio.rig().parts[part];
  const int twin = both_sides_ ? twin_of(studio.rig(), part) : part;
  if (glm::vec3 size = own.size; lengths("Size", size, unit, 0.005F * unit)) {
    studio.adjust("resizing", [=](Rig& rig, Cursor&) {
      for (const int side : {twin, part}) resize_part(rig, side, size);
    });
  }
  const auto vector = [&](const char* label, const char* step, glm::vec3 Part::*field) {
    glm::vec3 value = own.*field;
    if (!lengths(label, value, unit)) return;
    studio.adjust(step, [=](Rig& rig, Cursor&) {
      rig.parts[twin].*field = value * glm::vec3(-1, 1, 1);
      rig.parts[part].*field = value;
    });
  };
  vector("Pivot", "moving a pivot", &Part::pivot);
  ui::hint("Where the part turns, from its parent's pivot");
  vector("Centre", "moving a box", &Part::center);
  ui::hint("Where the box is, from its own pivot");

  glm::vec3 color = glm::vec3(own.color.r, own.color.g, own.color.b) / 255.0F;
  short_row("Colour", 56);
  if (ImGui::ColorEdit3("##colour", &color[0],
                        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    const glm::vec<3, std::uint8_t> bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    studio.adjust("recolouring", [=](Rig& rig, Cursor&) {
      rig.parts[twin].color = rig.parts[part].color = {bytes.r, bytes.g, bytes.b, 255};
    });
  }
  ui::expose("Colour");
  ui::checkbox("Shape both sides alike", both_sides_);
}

void Inspector::parts(Studio& studio, float unit, float tree_height) {
  tree(studio, tree_height);
  const int part = studio.cursor().part;
  if (part == none) {
    ui::note(
        "Choose a part here or on the creature, then drag it or its rings. Shift turns a ring in steps.");
    return;
  }
  ui::text(studio.rig().parts[part].name, ui::color::accent);
  angles(studio, part);
  glm::vec3 shift = studio.document.key().pose.shift;
  if (lengths("Shift", shift, unit)) studio.adjust_pose("shifting", [=](Pose& pose) { pose.shift = shift; });
  ui::hint("Moves the whole creature in this key");
  if (ui::section("Shape")) shape(studio, part, unit);
}

void Inspector::name(Studio& studio) {
  if (naming_clip_ == none) {
    name_.fill(0);
    studio.document.clip().name.copy(name_.data(), name_.size() - 1);
  }
  ui::row("Name");
  ImGui::InputText("##name", name_.data(), name_.size(), ImGuiInputTextFlags_AutoSelectAll);
  ui::expose("Name");
  ui::need_glyphs(name_.data());
  if (ImGui::IsItemDeactivatedAfterEdit() && naming_clip_ != none) {
    studio.edit("renaming", [clip = naming_clip_, text = std::string(name_.data())](Rig& rig, Cursor&) {
      if (clip < count(rig.clips)) rename_clip(rig, clip, text);
    });
  }
  if (ImGui::IsItemActivated()) naming_clip_ = studio.cursor().clip;
  if (!ImGui::IsItemActive()) naming_clip_ = none;
}

void Inspector::clip(Studio& studio, float unit) {
  const Clip& clip = studio.document.clip();
  const auto adjust = [&](const char* step, auto change) {
    studio.adjust(step,
                  [change, index = studio.cursor().clip](Rig& rig, Cursor&) { change(rig.clips[index]); });
  };
  name(studio);
  if (float seconds = clip.duration_s;
      ui::slider("Duration", seconds, 0.1F, 20, "%.2f s", ui::Scale::logarithmic)) {
    adjust("retiming", [=](Clip& own) { set_duration(own, seconds); });
  }
  if (float speed = clip.speed; ui::slider("Ground speed", speed, 0, std::min(6 * unit, longest_length))) {
    adjust("changing the speed", [=](Clip& own) { own.speed = speed; });
  }
  if (float height = clip.bob.amplitude; ui::slider("Bob", height, 0, 0.15F * unit, "%.3f")) {
    adjust("changing the bob", [=](Clip& own) { own.bob.amplitude = height; });
  }
  if (bool loops = clip.loops; ui::checkbox("Loop", loops))
    adjust("looping", [=](Clip& own) { own.loops = loops; });

  if (ui::button("New clip", 3)) studio.new_clip();
  ui::hint("Starts from the pose that is shown");
  if (ui::button("Copy clip", 3)) {
    studio.player.hold();
    studio.edit("copying a clip", [](Rig& rig, Cursor& at) { at.clip = add_clip(rig, rig.clips[at.clip]); });
  }
  ImGui::BeginDisabled(studio.rig().clips.size() == 1);
  if (ui::button("Delete clip", 3)) studio.delete_clip();
  ImGui::EndDisabled();
}

}  // namespace zoetrope::rig::demo
