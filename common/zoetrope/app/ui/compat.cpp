#include "zoetrope/app/ui/compat.hpp"

#include <array>
#include <utility>

namespace zoetrope::app::ui {
namespace {

using Kind = RawInput::Kind;

/// The keys that text fields and popups use. Ctrl+V is not among them: pasted text arrives from the host.
constexpr std::array<std::pair<Key, ImGuiKey>, 19> keys = {{
    {key::tab, ImGuiKey_Tab},
    {key::left, ImGuiKey_LeftArrow},
    {key::right, ImGuiKey_RightArrow},
    {key::up, ImGuiKey_UpArrow},
    {key::down, ImGuiKey_DownArrow},
    {key::page_up, ImGuiKey_PageUp},
    {key::page_down, ImGuiKey_PageDown},
    {key::home, ImGuiKey_Home},
    {key::end, ImGuiKey_End},
    {key::del, ImGuiKey_Delete},
    {key::backspace, ImGuiKey_Backspace},
    {key::space, ImGuiKey_Space},
    {key::enter, ImGuiKey_Enter},
    {key::escape, ImGuiKey_Escape},
    {'a', ImGuiKey_A},
    {'c', ImGuiKey_C},
    {'x', ImGuiKey_X},
    {'y', ImGuiKey_Y},
    {'z', ImGuiKey_Z},
}};

}  // namespace

#if IMGUI_VERSION_NUM < 18700

void prepare_keys() {
  for (const auto& [ours, theirs] : keys) ImGui::GetIO().KeyMap[theirs] = ours;
}

void feed(const RawInput& input, float pixel_ratio) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyShift = input.modifiers.shift;
  io.KeyCtrl = input.modifiers.control;
  io.KeyAlt = input.modifiers.alt;
  if (input.kind <= Kind::pointer_up)
    io.MousePos = {input.position.x / pixel_ratio, input.position.y / pixel_ratio};
  switch (input.kind) {
    case Kind::pointer_move: break;
    case Kind::pointer_down:
    case Kind::pointer_up:
      io.MouseDown[static_cast<int>(input.pointer) % 3] = input.kind == Kind::pointer_down;
      break;
    case Kind::wheel: io.MouseWheel += input.notches; break;
    case Kind::key_down:
    case Kind::key_up: io.KeysDown[input.key] = input.kind == Kind::key_down; break;
    case Kind::text: io.AddInputCharactersUTF8(input.text.data()); break;
  }
}

#else

// Input::next_batch has already spread the events over frames.
void prepare_keys() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }

void feed(const RawInput& input, float pixel_ratio) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Shift, input.modifiers.shift);
  io.AddKeyEvent(ImGuiMod_Ctrl, input.modifiers.control);
  io.AddKeyEvent(ImGuiMod_Alt, input.modifiers.alt);
  if (input.kind <= Kind::pointer_up)
    io.AddMousePosEvent(input.position.x / pixel_ratio, input.position.y / pixel_ratio);
  switch (input.kind) {
    case Kind::pointer_move: break;
    case Kind::pointer_down:
    case Kind::pointer_up:
      io.AddMouseButtonEvent(static_cast<int>(input.pointer) % 3, input.kind == Kind::pointer_down);
      break;
    case Kind::wheel: io.AddMouseWheelEvent(0, input.notches); break;
    case Kind::key_down:
    case Kind::key_up:
      for (const auto& [ours, theirs] : keys) {
        if (ours == input.key) io.AddKeyEvent(theirs, input.kind == Kind::key_down);
      }
      break;
    case Kind::text: io.AddInputCharactersUTF8(input.text.data()); break;
  }
}

#endif

#if IMGUI_VERSION_NUM < 19110

void set_copy_function(void* user, void (*copy)(void*, const char*)) {
  ImGui::GetIO().ClipboardUserData = user;
  ImGui::GetIO().SetClipboardTextFn = copy;
}

#else

void set_copy_function(void* user, void (*copy)(void*, const char*)) {
  ImGui::GetIO().UserData = reinterpret_cast<void*>(copy);
  ImGui::GetPlatformIO().Platform_ClipboardUserData = user;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) {
    const auto forward = reinterpret_cast<void (*)(void*, const char*)>(ImGui::GetIO().UserData);
    forward(ImGui::GetPlatformIO().Platform_ClipboardUserData, text);
  };
}

#endif

void set_font_atlas_width(int pixels) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().Fonts->TexDesiredWidth = pixels;
#else
  ImGui::GetIO().Fonts->TexMinWidth = ImGui::GetIO().Fonts->TexMaxWidth = pixels;
#endif
}

glm::ivec2 atlas_corner(int rectangle) {
  const auto& place = *ImGui::GetIO().Fonts->GetCustomRectByIndex(rectangle);
#if IMGUI_VERSION_NUM < 19200
  return {place.X, place.Y};
#else
  return {place.x, place.y};
#endif
}

}  // namespace zoetrope::app::ui
