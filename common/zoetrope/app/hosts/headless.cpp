// A context with no display, through EGL: on a GPU's device platform if there is one, else on Mesa's
// surfaceless.
#include <array>

#include <epoxy/egl.h>

#include "zoetrope/app/hosts/host.hpp"

namespace zoetrope::app {
namespace {

/// Displays to try, GPUs first.
std::vector<EGLDisplay> candidate_displays() {
  std::vector<EGLDisplay> displays;
  if (!epoxy_has_egl()) return displays;
  const auto supports = [](const char* extension) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
  };

  std::array<EGLDeviceEXT, 16> devices{};
  EGLint device_count = 0;
  if (supports("EGL_EXT_platform_device")) {
    // Looked up by hand, since libepoxy finds these only once a display is current.
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (query != nullptr) query(devices.size(), devices.data(), &device_count);
  }
  const auto open =
      reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(eglGetProcAddress("eglGetPlatformDisplayEXT"));
  if (open == nullptr) return displays;
  for (EGLint i = 0; i < device_count; ++i)
    displays.push_back(open(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  if (supports("EGL_MESA_platform_surfaceless")) {
    displays.push_back(open(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return displays;
}

EGLContext create_context(EGLDisplay display, bool desktop_gl) {
  constexpr std::array es = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 0, EGL_NONE};
  constexpr std::array core = {EGL_CONTEXT_MAJOR_VERSION,
                               3,
                               EGL_CONTEXT_MINOR_VERSION,
                               3,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                               EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return EGL_NO_CONTEXT;
  if (eglBindAPI(desktop_gl ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == EGL_FALSE) return EGL_NO_CONTEXT;
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, desktop_gl ? core.data() : es.data());
}

class HeadlessHost final : public Host {
 public:
  explicit HeadlessHost(const Settings& settings) : size_(settings.size) {
    for (EGLDisplay display : candidate_displays()) {
      display_ = display;
      context_ = create_context(display, settings.desktop_gl);
      if (context_ == EGL_NO_CONTEXT) continue;
      if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) return;
      eglDestroyContext(display, context_);
    }
    throw io::Error("EGL",
                    "no driver offers a headless OpenGL ES 3.0 context; install Mesa's EGL or your GPU's");
  }

  ~HeadlessHost() override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }

  glm::ivec2 size() const override { return size_; }

 private:
  glm::ivec2 size_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<Host> make_headless_host(const Settings& settings) {
  return std::make_unique<HeadlessHost>(settings);
}

}  // namespace zoetrope::app
