// What the loop needs from a platform: a desktop window, a page, or a headless context.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/app/input/raw_input.hpp"
#include "zoetrope/app/options/settings.hpp"
#include "zoetrope/gl/target.hpp"

namespace zoetrope::app {

/// What has happened since the last frame, besides input.
struct Arrivals {
  bool quit = false;
  std::optional<io::Inputs> dropped;
  glm::vec2 dropped_at_pt{};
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

  /// As Shell::hand_over.
  virtual void hand_over(const std::string& /*demo*/, const io::OutputFile& /*file*/,
                         const Options::Changes& /*options*/) {}

  virtual bool is_page() const { return false; }

  /// A page shows the tour's card itself. `card` is the JSON that web/tour.js describes, or "null".
  virtual void show_tour(const std::string& /*card*/) {}

  /// The display's own pixel ratio, and the share of it to draw at.
  virtual float full_pixel_ratio() const { return pixel_ratio(); }
  virtual void scale_resolution(float /*share*/) {}

  /// A command line or an address that starts the demo with these inputs and options.
  virtual std::string link_to(std::span<const std::string> /*inputs*/,
                              const Options::Changes& /*options*/) const {
    return {};
  }

  virtual void set_clipboard(const std::string& /*text*/) {}
  virtual void request_paste() {}
  virtual Storage* storage() { return nullptr; }
};

/// Draws a character into `coverage` with a font of the browser or the system, from the left edge and
/// standing on the row `baseline`. Returns how far it advances, or 0 if no font has it.
float draw_system_glyph(char32_t code, float em_px, int baseline, io::Raster<std::uint8_t>& coverage);

/// A context that shows nothing: through EGL, or in a hidden window on Windows and macOS. Throws io::Error.
std::unique_ptr<Host> make_headless_host(const Settings& settings);

}  // namespace zoetrope::app
