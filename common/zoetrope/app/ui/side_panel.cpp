// The main panel, at the side or as a phone's bottom sheet: title, modes, the demo's controls and help.
#include <algorithm>

#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {
namespace {

constexpr ImGuiWindowFlags panel_window = fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus;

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
  if (button("Take the tour", 2, true)) subject.tour_request = {TourRequest::Kind::go};
  hint("The technique, one idea at a time. Your settings and edits are kept.");
  if (button("Compare the modes", 2)) request = Request::compare;
  hint("Measures each mode on this scene and this GPU.");
  if (subject.shows_own_files && button("Back to the built-in scene")) request = Request::open_built_in;
  ImGui::PopStyleVar();
  ImGui::PopFont();
  return request;
}

void draw_demo_controls(const Subject& subject) {
  ImGui::PushID("demo");
  subject.demo.panel();
  ImGui::PopID();
}

void draw_closing_sections(const Subject& subject, bool with_costs) {
  if (with_costs && section("Cost")) draw_costs(subject);
  if (section("How it works", false)) note(subject.info.how_it_works, color::text);
  if (section("Controls", false)) {
    draw_controls(subject.info.controls);
    draw_controls(shared_controls);
  }
}

/// Returns whether the button beside it was pressed.
bool draw_title(const char* title, const char* button_name, Icon icon) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::PushFont(font(Font::title));
  ImGui::TextUnformatted(title);
  ImGui::PopFont();
  ImGui::SameLine(right - 28);
  return icon_button(button_name, icon);
}

}  // namespace

bool is_sheet(glm::vec2 display) { return display.x < (display.x < display.y ? 760 : 640); }

bool is_sheet() { return is_sheet({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}); }

Request draw_side_panel(const Subject& subject, bool& folded) {
  ImGui::SetNextWindowPos({margin, margin});
  if (folded) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
    ImGui::Begin("Folded", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    folded = !icon_button("Show the panel", Icon::menu);
    ImGui::End();
    ImGui::PopStyleVar();
    return Request::none;
  }

  // Where there is room, the costs have a card of their own under the panel, and do not scroll away with it.
  constexpr float gap = 6;
  const float room = ImGui::GetIO().DisplaySize.y - 2 * margin;
  const float card_height = room < 560 ? 0 : subject.adapted.empty() ? 98 : 132;
  ImGui::SetNextWindowSizeConstraints({side_panel_width, 0},
                                      {side_panel_width, room - (card_height > 0 ? card_height + gap : 0)});
  ImGui::Begin("Panel", nullptr, panel_window | ImGuiWindowFlags_AlwaysAutoResize);
  keyboard_stop();
  folded = draw_title(subject.info.title, "Fold the panel", Icon::fold);
  note(subject.info.summary);
  const Request request = draw_actions(subject);
  draw_modes(subject);
  draw_demo_controls(subject);
  draw_closing_sections(subject, card_height == 0);
  const float bottom = margin + ImGui::GetWindowHeight();
  ImGui::End();
  if (card_height == 0) return request;

  ImGui::SetNextWindowPos({margin, bottom + gap});
  ImGui::SetNextWindowSize({side_panel_width, card_height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 9});
  ImGui::Begin("Cost", nullptr,
               panel_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  draw_costs(subject);
  ImGui::End();
  return request;
}

Request draw_sheet(const Subject& subject, bool& folded, float height) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const bool was_folded = folded;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 8});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color::panel | IM_COL32_A_MASK);
  ImGui::SetNextWindowPos({0, display.y - height});
  ImGui::SetNextWindowSize({display.x, sheet_header_height});
  ImGui::Begin("Sheet", nullptr,
               panel_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const bool pressed = draw_title(subject.info.title, folded ? "Show the panel" : "Fold the panel",
                                  folded ? Icon::raise : Icon::lower);
  // All of the header is its handle, for a tap or a swipe.
  const bool hovered = ImGui::IsWindowHovered() && !ImGui::IsAnyItemHovered();
  if (pressed || (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left))) folded = !folded;
  if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0) folded = ImGui::GetIO().MouseWheel > 0;
  ImGui::End();

  if (!was_folded) {
    ImGui::SetNextWindowPos({0, display.y - height + sheet_header_height});
    ImGui::SetNextWindowSize({display.x, height - sheet_header_height});
    ImGui::Begin("Panel", nullptr, panel_window);
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  if (was_folded) return Request::none;

  keyboard_stop();
  const Request request = draw_actions(subject);
  draw_modes(subject);
  draw_demo_controls(subject);
  draw_closing_sections(subject, true);
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
