// An SDL2 window and its input: the part that the desktop and the browser share.
#pragma once

#include "zoetrope/app/hosts/host.hpp"

struct SDL_Window;

namespace zoetrope::app {

class WindowHost : public Host {
 public:
  /// Tries ES 3.0, then desktop 3.3 core, each with multisampling and then without. Throws io::Error.
  WindowHost(const Settings& settings, const std::string& title);
  ~WindowHost() override;
  WindowHost(const WindowHost&) = delete;
  WindowHost& operator=(const WindowHost&) = delete;

  glm::ivec2 size() const override;
  float pixel_ratio() const override;
  bool has_screen() const override { return true; }
  void poll(std::vector<RawInput>& input, Arrivals& arrivals) override;

 protected:
  SDL_Window* window() const { return window_; }

 private:
  bool try_to_open(const Settings& settings, const std::string& title, bool desktop_gl, int samples);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  glm::vec2 mouse_{};
  Modifiers modifiers_;
  std::vector<std::string> dropping_;
};

}  // namespace zoetrope::app
