// The tour's card in a window. A page shows the same as real text, in web/tour.js.
#include <algorithm>
#include <cmath>

#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {
namespace {

using Asked = TourRequest::Kind;

void draw_step_control(const Tour& tour, TourRequest& request) {
  const TourStep& step = tour.step();
  const auto choices = static_cast<int>(step.choices.size());
  for (int index = 0; index < choices; ++index) {
    if (button(step.choices[index].label.c_str(), choices == 4 ? 2 : choices, index == tour.choice()))
      request = {Asked::choose, static_cast<double>(index)};
  }
  if (auto along = static_cast<float>(tour.along()); step.slider) {
    if (slider(step.slider->label.c_str(), along, 0, 1, "")) request = {Asked::slide, along};
    caption_item(tour.caption());
  }
  if (step.action != TourStep::Action::none && button(tour.action_label(), 1, true)) request = {Asked::act};
}

}  // namespace

TourBox tour_box(glm::vec2 display) {
  if (!is_sheet(display))
    return {{margin, margin}, {std::min(380.0F, std::round(0.45F * display.x)), display.y - 2 * margin}};
  const float height = std::min(std::round(0.5F * display.y), 340.0F);
  return {{0, display.y - height}, {display.x, height}, true};
}

void draw_tour_card(const Subject& subject, const TourBox& box) {
  const Tour& tour = *subject.tour;
  const TourStep& step = tour.step();
  ImGui::SetNextWindowPos({box.corner.x, box.corner.y});
  ImGui::SetNextWindowSizeConstraints({box.size.x, box.is_sheet ? box.size.y : 0}, {box.size.x, box.size.y});
  ImGui::Begin("Tour", nullptr,
               fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_AlwaysAutoResize);
  keyboard_stop();

  // The buttons come first, so that they keep their place from step to step.
  TourRequest& request = subject.tour_request;
  const bool is_last = tour.index() + 1 == tour.size();
  if (button("Leave", 3)) request = {Asked::leave};
  ImGui::BeginDisabled(tour.index() == 0);
  if (button("Back", 3)) request = {Asked::go, tour.index() - 1.0};
  ImGui::EndDisabled();
  ImGui::BeginDisabled(is_last);
  if (button("Next", 3, !is_last)) request = {Asked::go, tour.index() + 1.0};
  ImGui::EndDisabled();

  note(Line("Step {} of {}", tour.index() + 1, tour.size()), color::accent);
  ImGui::PushFont(font(Font::title));
  text(step.title);
  ImGui::PopFont();
  text(step.text);
  ImGui::Spacing();
  draw_step_control(tour, request);
  if (is_last) note(Line("To read the technique in one file, see lessons/{}.cpp.", subject.info.name));
  if (!step.costs.empty()) note(summary_of(subject.costs, step.costs));
  if (!step.shader_file.empty() && section("In the shader", false)) {
    note(step.shader_lines, color::text);
    note(Line("shaders/{}", step.shader_file));
  }
  ImGui::End();
}

}  // namespace zoetrope::app::ui
