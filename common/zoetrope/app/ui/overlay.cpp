#include "zoetrope/app/ui/overlay.hpp"

#include <algorithm>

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

/// N gives the keys to one window after another, and then back to the demo, as do Escape and a click.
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
    // The first finger down is the panels' mouse.
    if (raw.pointer == RawInput::Pointer::finger) {
      if (raw.kind == RawInput::Kind::pointer_down && !finger_) finger_ = raw.finger;
      if (finger_ != raw.finger) continue;
      finger_lifted_ = raw.kind == RawInput::Kind::pointer_up;
      if (finger_lifted_) finger_.reset();
    }
    paste_requested_ |=
        io.WantTextInput && raw.kind == RawInput::Kind::key_down && raw.modifiers.control && raw.key == 'v';
    steer_keyboard(raw);
    feed(raw, host.pixel_ratio());
  }
  ImGui::NewFrame();
  forget_controls();
  return {io.WantCaptureMouse, io.WantTextInput || had_keys};
}

Request Overlay::end_frame(const Subject& subject) {
  constexpr float narrow = 760;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  if (!folded_) folded_ = display.x < narrow;

  Request request = std::exchange(paste_requested_, false) ? Request::paste : Request::none;
  covered_ = {};
  if (!subject.settings.no_ui) {
    // On a narrow display the panel lies over the scene, and ends above the transport bar.
    const bool beside = !*folded_ && display.x >= narrow;
    covered_ = {beside ? margin + side_panel_width : 0, margin + transport_height};
    request =
        std::max(request, draw_side_panel(subject, *folded_, display.y - margin - (beside ? 0 : covered_.y)));
    draw_transport(subject, covered_.x, scrub_start_s_);
  }
  request = std::max(request, draw_messages(subject, covered_.x));
  file_dialog_.draw();
  ImGui::Render();
  return request;
}

bool Overlay::type(const std::string& words) {
  ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput) io.AddInputCharactersUTF8(words.c_str());
  return io.WantTextInput;
}

}  // namespace zoetrope::app::ui
