#include "zoetrope/app/ui/timeline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "zoetrope/app/ui/widgets.hpp"

namespace zoetrope::app::ui {
namespace {

constexpr float ruler_height = 20;
constexpr float lane_height = 26;
constexpr float key_radius = 7;

void draw_diamond(ImVec2 at, float radius, ImU32 tint) {
  ImGui::GetWindowDrawList()->AddQuadFilled({at.x, at.y - radius}, {at.x + radius, at.y},
                                            {at.x, at.y + radius}, {at.x - radius, at.y}, tint);
}

}  // namespace

ImVec2 Timeline::place_of(float time_s) const {
  return {x_of(time_s), corner_.y + ruler_height + lane_height / 2};
}

/// In hundredths of a second, or thousandths where the ruler has room for them.
float Timeline::time_at(float x) const {
  const float steps = width_ / duration_s_ > 1500 ? 1000 : 100;
  return std::clamp(std::round((x - corner_.x) / width_ * duration_s_ * steps) / steps, 0.0F, duration_s_);
}

int Timeline::key_at(const Clip& clip, float x) const {
  int found = -1;
  float nearest = key_radius + 2;
  for (int key = 0; key < clip.keys; ++key) {
    const float away = std::abs(x_of(clip.time_of(key)) - x);
    if (away >= nearest) continue;
    nearest = away;
    found = key;
  }
  return found;
}

Timeline::Edit Timeline::operate(const Clip& clip) {
  using Kind = Edit::Kind;
  constexpr float margin = 10;
  corner_ = {ImGui::GetCursorScreenPos().x + margin, ImGui::GetCursorScreenPos().y};
  width_ = std::max(ImGui::GetContentRegionAvail().x, 40.0F) - 2 * margin;
  duration_s_ = clip.duration_s;
  ImGui::InvisibleButton("strip", {width_ + 2 * margin, ruler_height + lane_height});
  expose("Timeline");
  draw_ruler();

  const ImVec2 mouse = ImGui::GetIO().MousePos;
  const bool in_lane = ImGui::IsItemHovered() && mouse.y > corner_.y + ruler_height;
  hovered_key_ = in_lane ? key_at(clip, mouse.x) : -1;
  const float time_s = time_at(mouse.x);
  if (ImGui::IsItemActivated()) {
    drag_ = ImGui::GetIO().KeyShift && hovered_key_ >= 0 ? Drag::copy : Drag::key;
    if (hovered_key_ >= 0) return {Kind::hold, time_s, hovered_key_};
    if (in_lane && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return {Kind::add, time_s};
    drag_ = Drag::playhead;
  }
  const bool active = ImGui::IsItemActive();
  if (drag_ == Drag::playhead) return {active ? Kind::seek : Kind::none, time_s};
  if (clip.held_key < 0) return {};

  const float held_s = clip.time_of(clip.held_key);
  if (drag_ == Drag::key) {
    const bool moved = active && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) && time_s != held_s;
    return {moved ? Kind::move : Kind::none, time_s};
  }
  if (active) draw_diamond(place_of(time_s), key_radius + 2, color::accent_wash);
  const bool dropped = ImGui::IsItemDeactivated() && std::abs(mouse.x - x_of(held_s)) > key_radius + 2;
  return {dropped ? Kind::copy : Kind::none, time_s};
}

void Timeline::draw_ruler() const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float lane_top = corner_.y + ruler_height;
  list.AddRectFilled({corner_.x - 10, lane_top}, {corner_.x + width_ + 10, lane_top + lane_height},
                     IM_COL32(0, 0, 0, 80), 5);

  // Marks at 1, 2 or 5 times a power of ten, at least 48 points apart.
  const float least_s = duration_s_ * 48 / std::max(width_, 48.0F);
  float step_s = std::pow(10.0F, std::floor(std::log10(least_s)));
  step_s *= step_s * 2 >= least_s ? 2 : step_s * 5 >= least_s ? 5 : 10;
  for (int mark = 0; static_cast<float>(mark) * step_s <= duration_s_ * 1.001F; ++mark) {
    const float x = std::round(x_of(static_cast<float>(mark) * step_s));
    std::array<char, 16> figure{};
    std::snprintf(figure.data(), figure.size(), mark == 0 ? "%g s" : "%g", static_cast<float>(mark) * step_s);
    list.AddRectFilled({x, lane_top - 4}, {x + 1, lane_top + lane_height}, IM_COL32(255, 255, 255, 30));
    list.AddText({x - ImGui::CalcTextSize(figure.data()).x / 2, corner_.y}, color::dim, figure.data());
  }
}

void Timeline::draw_keys(const Clip& clip) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float x = x_of(clip.playhead_s);
  const float lane_top = corner_.y + ruler_height;
  list.AddRectFilled({x - 1, lane_top}, {x + 1, lane_top + lane_height}, color::accent);
  list.AddTriangleFilled({x - 5, lane_top - 6}, {x + 5, lane_top - 6}, {x, lane_top + 1}, color::accent);

  float last_x = -1;
  for (int key = 0; key < clip.keys; ++key) {
    const bool held = key == clip.held_key;
    const ImVec2 at = place_of(clip.time_of(key));
    if (at.x - last_x < 1 && !held) continue;
    last_x = at.x;
    const float radius = held || key == hovered_key_ ? key_radius + 1.5F : key_radius - 1;
    draw_diamond(at, radius + 2, color::panel);
    draw_diamond(at, radius, held ? color::accent : key == hovered_key_ ? color::text : color::dim);
  }
}

}  // namespace zoetrope::app::ui
