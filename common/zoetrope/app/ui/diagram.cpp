#include "zoetrope/app/ui/diagram.hpp"

#include <glm/common.hpp>

#include "zoetrope/app/ui/fonts.hpp"

namespace zoetrope::app::ui {
namespace {

constexpr ImU32 diagram_outline = IM_COL32(0, 0, 0, 170);

}  // namespace

float points_per_pixel(const scene::View& view) { return ImGui::GetIO().DisplaySize.x / view.size_px.x; }

glm::vec2 place_of(const scene::View& view, glm::vec3 point) {
  return view.pixel_of(point) * points_per_pixel(view);
}

Room::Room(const Frame& frame)
    : min(frame.free_min / frame.pixel_ratio + 12.0F),
      size(glm::max((frame.free_max - frame.free_min) / frame.pixel_ratio - 24.0F, 1.0F)) {}

void draw_line(glm::vec2 from, glm::vec2 to, ImU32 tint, float thickness) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddLine(to_imgui(from), to_imgui(to), diagram_outline, thickness + 2);
  list.AddLine(to_imgui(from), to_imgui(to), tint, thickness);
}

void draw_dot(glm::vec2 centre, ImU32 tint, float radius) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCircleFilled(to_imgui(centre), radius + 1.5F, diagram_outline);
  list.AddCircleFilled(to_imgui(centre), radius, tint);
}

void draw_label(glm::vec2 place, std::string_view words, glm::vec2 anchor, ImU32 tint) {
  constexpr glm::vec2 padding{8, 3};
  need_glyphs(words);
  const char* end = words.data() + words.size();
  const ImVec2 text = ImGui::CalcTextSize(words.data(), end);
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const glm::vec2 size = glm::vec2(text.x, text.y) + 2.0F * padding;
  const glm::vec2 corner =
      glm::max(glm::min(glm::round(place - anchor * size), glm::vec2(display.x, display.y) - size), 0.0F);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), color::panel, 7);
  list.AddText(to_imgui(corner + padding), tint, words.data(), end);
}

}  // namespace zoetrope::app::ui
