// The card at the top of the view: progress, the last error, warnings and notices.
#include <algorithm>

#include "zoetrope/app/ui/line.hpp"
#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {

namespace {

/// Returns how many are folded away, so that the card leaves the scene in view.
std::size_t draw_warnings(const Messages& messages, bool is_cramped) {
  const std::size_t most_letters = is_cramped ? 100 : 240;
  std::size_t letters = 0;
  std::size_t shown = 0;
  for (const std::string& warning : messages.warnings) {
    letters += warning.size();
    if ((shown > 0 || is_cramped) && letters > most_letters && !messages.shows_all_warnings) break;
    note(warning, color::accent);
    ++shown;
  }
  return messages.warnings.size() - shown;
}

void draw_missing(std::span<const std::string> paths) {
  constexpr std::size_t most = 12;
  note("Missing. Drop these here, or a folder or zip that holds them:", color::text);
  ImGui::Indent(12);
  for (const std::string& path : paths.first(std::min(paths.size(), most))) note(path);
  if (paths.size() > most) note(Line("and {} more", paths.size() - most));
  ImGui::Unindent(12);
}

/// Returns whether one was pressed. A caption may hold a file's name, so it is drawn as it is.
bool draw_choices(Messages& messages) {
  for (const Choice& choice : messages.choices) {
    ImGui::PushID(&choice);
    if (button("##choice", 1, true)) messages.chosen = choice.action;
    ImGui::PopID();
    expose(choice.caption);
    const ImVec2 corner = ImGui::GetItemRectMin();
    draw_fitted(choice.caption, {corner.x + 10, corner.y + ImGui::GetStyle().FramePadding.y},
                ImGui::GetItemRectSize().x - 20, color::accent);
  }
  return messages.chosen != nullptr;
}

}  // namespace

Request draw_messages(const Subject& subject, float left, float bottom) {
  Messages& messages = subject.messages;
  const ImGuiIO& io = ImGui::GetIO();
  messages.notice_left_s -= io.DeltaTime;
  const bool has_problems = messages.has_problems();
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
  const std::size_t folded = draw_warnings(messages, bottom < 0.7F * io.DisplaySize.y);
  if (!messages.missing.empty()) draw_missing(messages.missing);
  if (draw_choices(messages)) request = Request::choice;
  if (has_problems && button("Dismiss", 4)) messages = {};
  if (folded > 0) {
    const bool is_all = folded == messages.warnings.size();
    if (button((is_all ? Line("Warnings: {}", folded) : Line("{} more", folded)).c_str(), is_all ? 2 : 4))
      messages.shows_all_warnings = true;
  }
  ImGui::End();
  return request;
}

}  // namespace zoetrope::app::ui
