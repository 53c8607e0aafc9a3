#include "zoetrope/app/hosts/window.hpp"

#include <algorithm>
#include <utility>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "zoetrope/io/files/path.hpp"

namespace zoetrope::app {
namespace {

using Raw = RawInput::Kind;
using Pointer = RawInput::Pointer;

#if defined(_WIN32) || defined(__APPLE__)
constexpr bool has_es = false;  // Some Windows drivers do, but libepoxy cannot reach it there.
#else
constexpr bool has_es = true;
#endif

/// 0 for a key that we do not use.
Key key_of(SDL_Keycode code) {
  switch (code) {
    case SDLK_LEFT: return key::left;
    case SDLK_RIGHT: return key::right;
    case SDLK_UP: return key::up;
    case SDLK_DOWN: return key::down;
    case SDLK_HOME: return key::home;
    case SDLK_END: return key::end;
    case SDLK_PAGEUP: return key::page_up;
    case SDLK_PAGEDOWN: return key::page_down;
    case SDLK_F9: return key::f9;
    case SDLK_KP_ENTER: return key::enter;
    case SDLK_KP_PLUS: return '+';
    case SDLK_KP_MINUS: return '-';
    default: return code > 0 && code <= key::del ? code : 0;
  }
}

Modifiers modifiers_of(unsigned bits) {
  return {(bits & KMOD_SHIFT) != 0, (bits & (KMOD_CTRL | KMOD_GUI)) != 0, (bits & KMOD_ALT) != 0};
}

/// SDL gives the mouse in window units and fingers as fractions of the window. It reports a touch a second
/// time as the mouse, which is dropped here.
std::optional<RawInput> translate(const SDL_Event& event, glm::vec2 size, float pixel_ratio) {
  RawInput input;
  switch (event.type) {
    case SDL_MOUSEMOTION:
      if (event.motion.which == SDL_TOUCH_MOUSEID) return std::nullopt;
      input.position = glm::vec2(event.motion.x, event.motion.y) * pixel_ratio;
      return input;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.which == SDL_TOUCH_MOUSEID || event.button.button > SDL_BUTTON_RIGHT)
        return std::nullopt;
      input.kind = event.type == SDL_MOUSEBUTTONDOWN ? Raw::pointer_down : Raw::pointer_up;
      if (event.button.button == SDL_BUTTON_RIGHT) input.pointer = Pointer::right_button;
      if (event.button.button == SDL_BUTTON_MIDDLE) input.pointer = Pointer::middle_button;
      input.position = glm::vec2(event.button.x, event.button.y) * pixel_ratio;
      return input;
    case SDL_MOUSEWHEEL: return RawInput{.kind = Raw::wheel, .notches = event.wheel.preciseY};
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      if (SDL_GetTouchDeviceType(event.tfinger.touchId) != SDL_TOUCH_DEVICE_DIRECT) return std::nullopt;
      if (event.type == SDL_FINGERDOWN) input.kind = Raw::pointer_down;
      if (event.type == SDL_FINGERUP) input.kind = Raw::pointer_up;
      input.pointer = Pointer::finger;
      input.finger = event.tfinger.fingerId;
      input.position = glm::vec2(event.tfinger.x, event.tfinger.y) * size;
      return input;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return RawInput{.kind = event.type == SDL_KEYDOWN ? Raw::key_down : Raw::key_up,
                      .key = key_of(event.key.keysym.sym),
                      .repeated = event.key.repeat != 0};
    case SDL_TEXTINPUT:
      input.kind = Raw::text;
      std::copy_n(event.text.text, input.text.size() - 1, input.text.begin());
      return input;
    default: return std::nullopt;
  }
}

}  // namespace

WindowHost::WindowHost(const Settings& settings, const std::string& title) {
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) == 0 && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
    SDL_SetError("there is no display");
  } else if (SDL_WasInit(SDL_INIT_VIDEO) != 0) {
    for (const bool desktop_gl : {settings.desktop_gl || !has_es, true}) {
      for (const int samples : {settings.samples, 0}) {
        if (try_to_open(settings, title, desktop_gl, samples)) return;
      }
    }
  }
  const std::string cause = SDL_GetError();
  SDL_Quit();
  throw io::Error("window",
                  "cannot be opened: " + cause + (has_es ? " (--headless and --screenshot need none)" : ""));
}

bool WindowHost::try_to_open(const Settings& settings, const std::string& title, bool desktop_gl,
                             int samples) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      desktop_gl ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, desktop_gl ? SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG : 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, desktop_gl ? 3 : 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 1 ? 1 : 0);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples > 1 ? samples : 0);

  window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, settings.size.x,
                             settings.size.y,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                 (settings.headless ? SDL_WINDOW_HIDDEN : 0));
  if (window_ == nullptr) return false;
  context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) SDL_DestroyWindow(std::exchange(window_, nullptr));
  return context_ != nullptr;
}

WindowHost::~WindowHost() {
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

glm::ivec2 WindowHost::size() const {
  glm::ivec2 pixels{};
  if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0)
    SDL_GL_GetDrawableSize(window_, &pixels.x, &pixels.y);
  return pixels;
}

float WindowHost::pixel_ratio() const {
  int units = 0;
  SDL_GetWindowSize(window_, &units, nullptr);
  const int pixels = size().x;
  return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

void WindowHost::poll(std::vector<RawInput>& input, Arrivals& arrivals) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) arrivals.quit = true;
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = modifiers_of(event.key.keysym.mod);
    if (event.type == SDL_DROPFILE) dropping_.push_back(io::portable_path(event.drop.file));
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    if (event.type == SDL_DROPCOMPLETE && !dropping_.empty()) {
      arrivals.dropped = io::Inputs{std::make_shared<io::DiskFiles>(), std::exchange(dropping_, {})};
      // A window hears nothing of the mouse during a drag from another program.
      glm::ivec2 mouse;
      glm::ivec2 corner;
      SDL_GetGlobalMouseState(&mouse.x, &mouse.y);
      SDL_GetWindowPosition(window_, &corner.x, &corner.y);
      arrivals.dropped_at_pt = mouse - corner;
    }

    std::optional<RawInput> raw = translate(event, size(), WindowHost::pixel_ratio());
    if (!raw) continue;
    if (raw->kind <= Raw::pointer_up && raw->pointer != Pointer::finger) mouse_ = raw->position;
    if (raw->kind == Raw::wheel) raw->position = mouse_;
    raw->modifiers = modifiers_;
    input.push_back(*raw);
  }
}

}  // namespace zoetrope::app
