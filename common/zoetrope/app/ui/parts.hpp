// The windows that make up the Overlay. Positions are in points.
#pragma once

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/overlay.hpp"
#include "zoetrope/app/ui/widgets.hpp"

namespace zoetrope::app::ui {

inline constexpr float margin = 12;
inline constexpr float side_panel_width = 336;
inline constexpr float transport_height = 44;
inline constexpr float sheet_header_height = 44;

/// What a page's own buttons cover of the top right corner, with their margin.
inline constexpr glm::vec2 page_buttons{106, 56};

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoFocusOnAppearing;

enum class Icon { play, pause, step_back, step_forward, menu, fold, raise, lower };

/// A square button; `name` is its tooltip and the name it is exposed under.
bool icon_button(const char* name, Icon icon);

/// Whether the display is too narrow for a panel beside the scene, so that it is a sheet at the bottom.
bool is_sheet(glm::vec2 display);
bool is_sheet();

Request draw_side_panel(const Subject& subject, bool& folded);
Request draw_sheet(const Subject& subject, bool& folded, float height);

/// The table of modes, and what the last frame cost.
void draw_modes(const Subject& subject);
void draw_costs(const Subject& subject);

/// `pattern` with the frame's costs in place of {cpu}, {triangles} and {memory}.
Line summary_of(const Costs& costs, std::string_view pattern);

Request draw_comparison(const Comparison& comparison, float left, float bottom);

/// Where the tour's card goes. Beside the scene it may be less tall than `size`.
struct TourBox {
  glm::vec2 corner{};
  glm::vec2 size{};
  bool is_sheet = false;
};

TourBox tour_box(glm::vec2 display);
void draw_tour_card(const Subject& subject, const TourBox& box);

/// `scrub_start_s` is the time at the bar's left end, kept between frames.
Request draw_transport(const Subject& subject, float left, float bottom, double& scrub_start_s);

Request draw_messages(const Subject& subject, float left, float bottom);

}  // namespace zoetrope::app::ui
