#include "zoetrope/app/ui/theme.hpp"

#include <initializer_list>

namespace zoetrope::app::ui {

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {14, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 9;
  style.GrabMinSize = 8;
  style.WindowRounding = style.PopupRounding = 10;
  style.FrameRounding = style.ChildRounding = style.GrabRounding = style.TabRounding = 5;
  style.WindowBorderSize = 0;
  style.WindowMinSize = {24, 24};

  const auto paint = [&](ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
  };
  paint(color::text, {ImGuiCol_Text});
  paint(color::dim, {ImGuiCol_TextDisabled});
  paint(color::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed});
  paint(IM_COL32(33, 36, 49, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive});
  paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
  paint(IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg});
  paint(color::field,
        {ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_ResizeGrip});
  paint(IM_COL32(255, 255, 255, 28), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
  paint(IM_COL32(255, 255, 255, 48), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_TabHovered,
                                      ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGripHovered});
  paint(color::accent_wash, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive,
                             ImGuiCol_TabActive, ImGuiCol_TextSelectedBg, ImGuiCol_ResizeGripActive});
  paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                        ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
}

}  // namespace zoetrope::app::ui
