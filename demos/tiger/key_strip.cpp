#include "key_strip.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/rig/edit.hpp"

namespace zoetrope::rig::demo {
namespace {

namespace ui = app::ui;

constexpr float ruler_height = 20;
constexpr float lane_height = 26;
constexpr float key_radius = 7;

void draw_diamond(ImVec2 at, float radius, ImU32 tint) {
  ImGui::GetWindowDrawList()->AddQuadFilled({at.x, at.y - radius}, {at.x + radius, at.y},
                                            {at.x, at.y + radius}, {at.x - radius, at.y}, tint);
}

void buttons(Studio& studio, bool& onion_skin) {
  const int parts = ImGui::GetContentRegionAvail().x > 520 ? 6 : 3;
  const float width = (ImGui::GetContentRegionAvail().x + 6) / static_cast<float>(parts) - 6;
  if (ui::button("Add key", parts)) studio.add_key();
  ui::hint("At the playhead, or after the key that is held. Double-clicking the lane does it too.");
  if (ui::button("Copy key", parts)) studio.copy_key(time_after(studio.document.clip(), studio.cursor().key));
  ui::hint("Or drag a key with Shift held");
  ImGui::BeginDisabled(studio.document.clip().keys.size() == 1);
  if (ui::button("Delete key", parts)) studio.delete_key();
  ImGui::EndDisabled();
  if (ui::button("Mirror pose", parts)) studio.mirror_pose();
  ui::hint("Swaps left and right");
  if (ui::button("Onion skin", parts, onion_skin)) onion_skin = !onion_skin;
  ui::hint("Shows the key before in pink, and the key after in blue");

  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  Curve curve = studio.document.key().curve;
  if (ui::combo("##Curve", curve, {"Step", "Linear", "Ease in", "Ease out", "Ease", "Smooth"})) {
    studio.edit("changing a curve",
                [=](Rig& rig, Cursor& at) { rig.clips[at.clip].keys[at.key].curve = curve; });
  }
  if (ImGui::IsItemActivated()) studio.player.hold();
  ui::hint("The blend from this key to the next. Classic mode blends linearly whatever it is.");
}

}  // namespace

/// Between times and places on the strip.
struct KeyStrip::Scale {
  float left;
  float width;
  float top;
  float duration_s;

  float x_of(float time_s) const { return left + width * time_s / duration_s; }
  ImVec2 place_of(float time_s) const { return {x_of(time_s), top + ruler_height + lane_height / 2}; }

  /// In hundredths of a second, or thousandths where the strip has room for them.
  float time_at(float x) const {
    const float steps = width / duration_s > 1500 ? 1000 : 100;
    return std::clamp(std::round((x - left) / width * duration_s * steps) / steps, 0.0F, duration_s);
  }
};

void KeyStrip::operate(Studio& studio, app::Clock& clock, const Scale& scale) {
  const Clip& clip = studio.document.clip();
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const bool in_lane = ImGui::IsItemHovered() && mouse.y > scale.top + ruler_height;
  hovered_key_ = none;
  float nearest = key_radius + 2;
  for (int key = 0; key < count(clip.keys) && in_lane; ++key) {
    const float away = std::abs(scale.x_of(clip.keys[key].time_s) - mouse.x);
    if (away >= nearest) continue;
    nearest = away;
    hovered_key_ = key;
  }

  const float time_s = scale.time_at(mouse.x);
  if (ImGui::IsItemActivated()) {
    drag_ = hovered_key_ == none ? Drag::playhead : ImGui::GetIO().KeyShift ? Drag::copy : Drag::key;
    if (hovered_key_ != none) studio.player.hold(hovered_key_);
    if (in_lane && hovered_key_ == none && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      studio.player.seek(time_s);
      studio.add_key();
      drag_ = Drag::key;
    }
  }
  if (ImGui::IsItemDeactivated() && drag_ == Drag::copy &&
      std::abs(mouse.x - scale.x_of(studio.document.key().time_s)) > key_radius + 2)
    studio.copy_key(time_s);
  if (!ImGui::IsItemActive()) return;
  if (drag_ == Drag::playhead) {
    clock.paused = true;
    studio.player.seek(std::min(time_s, clip.duration_s * (clip.loops ? 0.9999F : 1)));
  } else if (drag_ == Drag::copy) {
    draw_diamond(scale.place_of(time_s), key_radius + 2, ui::color::accent_wash);
  } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) && time_s != studio.document.key().time_s) {
    studio.adjust("moving a key",
                  [=](Rig& rig, Cursor& at) { at.key = move_key(rig.clips[at.clip], at.key, time_s); });
  }
}

void KeyStrip::draw_ruler(const Clip& clip, const Scale& scale) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float lane_top = scale.top + ruler_height;
  list.AddRectFilled({scale.left - 10, lane_top}, {scale.left + scale.width + 10, lane_top + lane_height},
                     IM_COL32(0, 0, 0, 80), 5);

  // Marks at 1, 2 or 5 times a power of ten, at least 48 points apart.
  const float least_s = clip.duration_s * 48 / std::max(scale.width, 48.0F);
  float step_s = std::pow(10.0F, std::floor(std::log10(least_s)));
  step_s *= step_s * 2 >= least_s ? 2 : step_s * 5 >= least_s ? 5 : 10;
  for (int mark = 0; static_cast<float>(mark) * step_s <= clip.duration_s * 1.001F; ++mark) {
    const float x = std::round(scale.x_of(static_cast<float>(mark) * step_s));
    std::array<char, 16> figure{};
    std::snprintf(figure.data(), figure.size(), mark == 0 ? "%g s" : "%g", static_cast<float>(mark) * step_s);
    list.AddRectFilled({x, lane_top - 4}, {x + 1, lane_top + lane_height}, IM_COL32(255, 255, 255, 30));
    list.AddText({x - ImGui::CalcTextSize(figure.data()).x / 2, scale.top}, ui::color::dim, figure.data());
  }
}

void KeyStrip::draw_keys(const Studio& studio, const Scale& scale) const {
  const Clip& clip = studio.document.clip();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = scale.x_of(studio.player.playhead().time_s);
  const float lane_top = scale.top + ruler_height;
  list.AddRectFilled({x - 1, lane_top}, {x + 1, lane_top + lane_height}, ui::color::accent);
  list.AddTriangleFilled({x - 5, lane_top - 6}, {x + 5, lane_top - 6}, {x, lane_top + 1}, ui::color::accent);

  float last_x = -1;
  for (int key = 0; key < count(clip.keys); ++key) {
    const bool held = studio.holding() && key == studio.cursor().key;
    const ImVec2 at = scale.place_of(clip.keys[key].time_s);
    if (at.x - last_x < 1 && !held) continue;
    last_x = at.x;
    const float radius = held || key == hovered_key_ ? key_radius + 1.5F : key_radius - 1;
    draw_diamond(at, radius + 2, ui::color::panel);
    draw_diamond(at, radius,
                 held                  ? ui::color::accent
                 : key == hovered_key_ ? ui::color::text
                                       : ui::color::dim);
  }
}

void KeyStrip::draw(Studio& studio, app::Clock& clock, bool& onion_skin) {
  ImGui::PushFont(ui::font(ui::Font::small));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x, 40.0F);
  const Scale scale{corner.x + 10, width - 20, corner.y, studio.document.clip().duration_s};
  ImGui::InvisibleButton("strip", {width, ruler_height + lane_height});
  ui::expose("Timeline");
  draw_ruler(studio.document.clip(), scale);
  operate(studio, clock, scale);
  draw_keys(studio, scale);
  buttons(studio, onion_skin);
  ImGui::PopFont();
}

}  // namespace zoetrope::rig::demo
