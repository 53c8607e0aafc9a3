// What the loop needs from a platform. Only this folder knows which platform that is.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zoetrope/app/raw_input.hpp"
#include "zoetrope/app/settings.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::app {

/// What has happened since the last frame, besides input.
struct Arrivals {
  bool quit = false;
  std::optional<io::Inputs> dropped;
  std::optional<io::Inputs> picked;
  std::optional<std::string> pasted;
};

/// Owns a GL context, current for as long as it lives. The defaults suit a host that nobody looks at.
class Host {
 public:
  virtual ~Host() = default;

  /// In pixels; zero while there is nothing to draw on.
  virtual glm::ivec2 size() const = 0;
  virtual float pixel_ratio() const { return 1; }

  /// False where frames go to a gl::Target.
  virtual bool has_screen() const { return false; }

  virtual void poll(std::vector<RawInput>& /*input*/, Arrivals& /*arrivals*/) {}
  virtual void present() {}

  /// Return false where the platform has no such dialog, and the panels show theirs.
  virtual bool pick_files(const char* /*extensions*/, bool /*folder*/) { return false; }
  virtual bool download(const std::string& /*name*/, io::ByteView /*contents*/) { return false; }

  virtual bool is_page() const { return false; }

  /// Goes one step toward a pixel ratio of 1. Returns false if it is there, or cannot.
  virtual bool lower_resolution() { return false; }

  /// A command line or an address that starts the demo with these options.
  virtual std::string link_to(const Options::Changes& /*options*/) const { return {}; }

  virtual void set_clipboard(const std::string& /*text*/) {}
  virtual void request_paste() {}
  virtual void remember(const std::string& /*key*/, const std::string& /*text*/) {}
  virtual std::optional<std::string> recall(const std::string& /*key*/) { return std::nullopt; }
};

/// A context that shows nothing: through EGL, or in a hidden window on Windows and macOS. Throws io::Error.
std::unique_ptr<Host> make_headless_host(const Settings& settings);

}  // namespace zoetrope::app
