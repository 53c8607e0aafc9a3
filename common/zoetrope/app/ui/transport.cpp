// The transport bar: pause, step, scrub and speed.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/app/ui/setting.hpp"

namespace zoetrope::app::ui {

bool icon_button(const char* name, Icon icon) {
  constexpr float side = 28;
  ImGui::PushID(name);
  const bool pressed = ImGui::Button("##icon", {side, side});
  ImGui::PopID();
  expose(name);

  const ImVec2 corner = ImGui::GetItemRectMin();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](float x, float y) { return ImVec2(corner.x + side / 2 + x, corner.y + side / 2 + y); };
  const auto bar = [&](float x, float y, float width, float height) {
    list.AddRectFilled(at(x, y), at(x + width, y + height), color::text);
  };
  switch (icon) {
    case Icon::play: list.AddTriangleFilled(at(-4, -7), at(7, 0), at(-4, 7), color::accent); break;
    case Icon::pause:
      for (const float x : {-5.0F, 2.0F}) bar(x, -6, 3, 12);
      break;
    case Icon::step_back:
      list.AddTriangleFilled(at(5, 5), at(-3, 0), at(5, -5), color::text);
      bar(-5, -5, 2, 10);
      break;
    case Icon::step_forward:
      list.AddTriangleFilled(at(-5, -5), at(3, 0), at(-5, 5), color::text);
      bar(3, -5, 2, 10);
      break;
    case Icon::menu:
      for (const float y : {-6.0F, -1.0F, 4.0F}) bar(-7, y, 14, 2);
      break;
    case Icon::fold:
      for (const float y : {-5.0F, 5.0F}) list.AddLine(at(2, y), at(-3, 0), color::text, 2);
      break;
    case Icon::raise:
    case Icon::lower: {
      const float tip = icon == Icon::raise ? -3 : 3;
      for (const float x : {-6.0F, 6.0F}) list.AddLine(at(x, -tip), at(0, tip), color::text, 2);
    }
  }
  hint(name);
  return pressed;
}

Request draw_transport(const Subject& subject, float left, float bottom, double& scrub_start_s) {
  constexpr float widest = 640;
  constexpr float speed_width = 64;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({(left + display.x) / 2, bottom - margin}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSize({std::min(widest, display.x - left - 2 * margin), transport_height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, 6});
  ImGui::Begin("Transport", nullptr, fixed_window | ImGuiWindowFlags_NoScrollbar);
  keyboard_stop();

  Clock& clock = subject.settings.clock;
  const Demo::Timeline timeline = subject.demo.timeline();
  const bool still = clock.paused || timeline.held;
  Request request = Request::none;
  if (icon_button("Step back", Icon::step_back)) request = Request::step_back;
  ImGui::SameLine();
  if (icon_button(still ? "Play" : "Pause", still ? Icon::play : Icon::pause))
    request = Request::play_or_pause;
  ImGui::SameLine();
  if (icon_button("Step forward", Icon::step_forward)) request = Request::step_forward;

  // The bar moves on by whole spans, once the time has left it. Its right end is still its own.
  if (clock.time_s < scrub_start_s || clock.time_s > scrub_start_s + timeline.span_s * (1 + 1e-6))
    scrub_start_s = std::floor(clock.time_s / timeline.span_s) * timeline.span_s;
  ImGui::SameLine();
  auto offset_s = static_cast<float>(clock.time_s - scrub_start_s);
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - speed_width - ImGui::GetStyle().ItemSpacing.x);
  if (slider("##Time", offset_s, 0, static_cast<float>(timeline.span_s), "%.2f s")) {
    clock.time_s = scrub_start_s + offset_s;
  }

  ImGui::SameLine();
  ImGui::SetNextItemWidth(speed_width);
  const bool near_one = setting(subject.options, clock.speed) && std::abs(clock.speed - 1) < 0.08F;
  if (near_one || ImGui::IsItemClicked(ImGuiMouseButton_Right)) clock.speed = 1;

  ImGui::End();
  ImGui::PopStyleVar(2);
  return request;
}

}  // namespace zoetrope::app::ui
