// The card at the top of the view: progress, the last error, warnings and notices.
#include <algorithm>

#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {

Request draw_messages(const Subject& subject, float left) {
  Messages& messages = subject.messages;
  const ImGuiIO& io = ImGui::GetIO();
  messages.notice_left_s -= io.DeltaTime;
  const bool has_problems =
      !messages.error.empty() || !messages.warnings.empty() || !messages.adapted.empty();
  if (!has_problems && !subject.job.task && messages.notice_left_s <= 0) return Request::none;

  constexpr float widest = 480;
  constexpr float corner = 100;  // Kept clear for a page's buttons on the right.
  left = std::max(left, 56.0F);  // And for the folded panel.
  const float width = std::clamp(io.DisplaySize.x - left - corner - 2 * margin, 1.0F, widest);
  ImGui::SetNextWindowPos({(left + io.DisplaySize.x - corner) / 2, margin}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, io.DisplaySize.y / 2});
  ImGui::Begin("Messages", nullptr,
               (fixed_window & ~ImGuiWindowFlags_NoFocusOnAppearing) | ImGuiWindowFlags_AlwaysAutoResize);
  keyboard_stop();

  Request request = Request::none;
  if (subject.job.task) {
    meter(subject.job.task->progress(), subject.job.label);
    if (button("Stop", 4)) request = Request::cancel_job;
  }
  if (messages.notice_left_s > 0) text(messages.notice, color::good);
  text(messages.error, color::bad);
  for (const std::string& warning : messages.warnings) note(warning, color::accent);
  note(messages.adapted, color::accent);
  if (has_problems && button("Dismiss", 4)) messages = {};
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
