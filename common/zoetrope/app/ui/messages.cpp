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
  // Between the folded panel and a page's buttons, or below both where there is no room.
  const bool below = io.DisplaySize.x - left < 560;
  const float from = below ? left : std::max(left, 56.0F);
  const float to = io.DisplaySize.x - (below ? 0 : page_buttons.x);
  const float width = std::clamp(to - from - 2 * margin, 1.0F, widest);
  ImGui::SetNextWindowPos({(from + to) / 2, margin + (below ? page_buttons.y : 0)}, ImGuiCond_Always,
                          {0.5F, 0});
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
