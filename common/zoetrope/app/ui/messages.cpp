// The card at the top of the view: progress, the last error, warnings and notices.
#include <algorithm>

#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {

Request draw_messages(const Subject& subject, float left, float bottom) {
  Messages& messages = subject.messages;
  const ImGuiIO& io = ImGui::GetIO();
  messages.notice_left_s -= io.DeltaTime;
  const bool has_problems = !messages.error.empty() || !messages.warnings.empty();
  if (!has_problems && !subject.job.task && messages.notice_left_s <= 0) return Request::none;

  constexpr float widest = 480;
  // Between the folded panel and a page's buttons, or below both where there is no room.
  const bool below = io.DisplaySize.x - left < 560;
  const float from = below ? left : std::max(left, 56.0F);
  const float to = io.DisplaySize.x - (below ? 0 : page_buttons.x);
  const float width = std::clamp(to - from - 2 * margin, 1.0F, widest);
  const float top = margin + (below ? page_buttons.y : 0);
  ImGui::SetNextWindowPos({(from + to) / 2, top}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, std::clamp(bottom - top - margin / 2, 0.0F, io.DisplaySize.y / 2)});
  ImGui::Begin("Messages", nullptr,
               (fixed_window & ~ImGuiWindowFlags_NoFocusOnAppearing) | ImGuiWindowFlags_AlwaysAutoResize);
  keyboard_stop();

  Request request = Request::none;
  if (subject.job.task) {
    meter(subject.job.task->progress(), subject.job.label);
    if (subject.can_stop && button("Stop", 4)) request = Request::stop_job;
  }
  if (messages.notice_left_s > 0) text(messages.notice, color::good);
  text(messages.error, color::bad);
  for (const std::string& warning : messages.warnings) note(warning, color::accent);
  const bool mendable = !messages.remedy.empty();
  if (mendable && button(messages.remedy.c_str(), 2, true)) request = Request::remedy;
  if (has_problems && button("Dismiss", mendable ? 2 : 4)) messages = {};
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
