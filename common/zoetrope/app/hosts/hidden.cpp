// The headless host where there is no EGL, on Windows and macOS: a window that is never shown.
#include "zoetrope/app/hosts/window.hpp"

namespace zoetrope::app {
namespace {

class HiddenHost final : public Host {
 public:
  explicit HiddenHost(const Settings& settings)
      : window_({.size = {64, 64}, .headless = true}, "Zoetrope"), size_(settings.size) {}

  glm::ivec2 size() const override { return size_; }

 private:
  WindowHost window_;
  glm::ivec2 size_;
};

}  // namespace

std::unique_ptr<Host> make_headless_host(const Settings& settings) {
  return std::make_unique<HiddenHost>(settings);
}

}  // namespace zoetrope::app
