#include "zoetrope/app/ui/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/app/ui/compat.hpp"
#include "zoetrope/app/ui/parts.hpp"

namespace zoetrope::app::ui {

Overlay::Overlay() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  prepare_keys();
  apply_theme();
}

Overlay::~Overlay() { ImGui::DestroyContext(); }

/// N moves the keyboard focus through the windows and back to the demo. Escape or a click returns it.
void Overlay::steer_keyboard(const RawInput& input) {
  ImGuiIO& io = ImGui::GetIO();
  const bool is_free = input.kind == RawInput::Kind::key_down && !input.modifiers.control &&
                       !io.WantTextInput && !ImGui::IsAnyItemActive() &&
                       !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (is_free && input.key == 'n') {
    keyboard_stop_ = focus_keyboard_stop(keyboard_stop_ + 1) ? keyboard_stop_ + 1 : -1;
    if (keyboard_stop_ == 0) folded_ = false;
  } else if ((is_free && input.key == key::escape) || input.kind == RawInput::Kind::pointer_down) {
    keyboard_stop_ = -1;
  }
  io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
  if (keyboard_stop_ >= 0) io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
}

/// The first finger down is the panels' mouse, unless it pinches.
bool Overlay::acts_as_mouse(const RawInput& finger) {
  if (finger.kind == RawInput::Kind::pointer_down && !finger_) finger_ = finger.pinches ? -1 : finger.finger;
  if (finger.kind != RawInput::Kind::pointer_up) return !finger_ || finger_ == finger.finger;
  const bool was_mouse = finger_ == finger.finger;
  if (was_mouse || finger_ == -1) finger_.reset();
  finger_lifted_ = !finger_;
  return was_mouse;
}

Wants Overlay::begin_frame(std::span<const RawInput> input, Host& host, float real_delta_s) {
  ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 size = glm::vec2(host.size()) / host.pixel_ratio();
  io.DisplaySize = {size.x, size.y};
  io.DeltaTime = std::clamp(real_delta_s, 1e-4F, 0.25F);
  set_copy_function(&host,
                    [](void* user, const char* words) { static_cast<Host*>(user)->set_clipboard(words); });

  const bool had_keys = keyboard_stop_ >= 0;
  // A lifted finger hovers over nothing.
  if (std::exchange(finger_lifted_, false)) feed({.position = glm::vec2(-1e6F)}, 1);
  for (const RawInput& raw : input) {
    if (raw.kind <= RawInput::Kind::wheel) by_finger_ = raw.pointer == RawInput::Pointer::finger;
    if (raw.pointer == RawInput::Pointer::finger && !acts_as_mouse(raw)) continue;
    paste_requested_ |= io.WantTextInput && raw.kind == RawInput::Kind::key_down && raw.modifiers.control &&
                        raw.key == 'v' && !raw.repeated;
    steer_keyboard(raw);
    feed(raw, host.pixel_ratio());
  }
  if (!pasted_.empty()) {
    feed({.kind = RawInput::Kind::text}, 1);  // Lets go of Ctrl, with which a field takes no text.
    io.AddInputCharactersUTF8(std::exchange(pasted_, {}).c_str());
  }
  ImGui::NewFrame();
  forget_controls(by_finger_);
  return {io.WantCaptureMouse, io.WantTextInput || had_keys};
}

Request Overlay::lay_out(const Subject& subject) {
  constexpr float roomy = 760;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  if (!folded_) folded_ = display.x < roomy;

  Request request = std::exchange(paste_requested_, false) ? Request::paste : Request::none;
  covered_ = {};
  sheet_height_ = 0;
  if (subject.tour != nullptr && !subject.settings.no_ui) {
    const TourBox box = tour_box({display.x, display.y});
    sheet_height_ = box.is_sheet ? box.size.y : 0;
    covered_ = {box.is_sheet ? 0 : box.corner.x + box.size.x, sheet_height_};
    if (!subject.is_page) draw_tour_card(subject, box);
  } else if (!subject.settings.no_ui) {
    ImGui::BeginDisabled(subject.comparison != nullptr && subject.comparison->running());
    if (is_sheet()) {
      sheet_height_ = *folded_ ? sheet_header_height : std::round(0.45F * display.y);
      request = std::max(request, draw_sheet(subject, *folded_, sheet_height_));
    } else {
      covered_.x = *folded_ ? 0 : margin + side_panel_width;
      request = std::max(request, draw_side_panel(subject, *folded_));
    }
    covered_.y = sheet_height_ + margin + transport_height;
    request =
        std::max(request, draw_transport(subject, covered_.x, display.y - sheet_height_, scrub_start_s_));
    ImGui::EndDisabled();
  }
  if (subject.comparison != nullptr)
    request = std::max(request, draw_comparison(*subject.comparison, covered_.x, display.y - covered_.y));
  const bool page_shows_errors = subject.is_page && subject.info.is_lesson;
  if (!page_shows_errors)
    request = std::max(request, draw_messages(subject, covered_.x, display.y - covered_.y));
  file_dialog_.draw();
  return request;
}

void Overlay::render() { ImGui::Render(); }

bool Overlay::type(const std::string& words) {
  ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput) pasted_ += words;
  return io.WantTextInput;
}

}  // namespace zoetrope::app::ui
