// What a demo supplies to the framework.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "zoetrope/app/loop/workload.hpp"
#include "zoetrope/app/shell.hpp"
#include "zoetrope/io/text/json_fwd.hpp"

namespace zoetrope::app {

struct DemoInfo {
  const char* name;  ///< As in demos/demos.json.
  const char* title;
  const char* summary;  ///< One line.
  const char* how_it_works;
  const char* controls;  ///< Lines of "input\teffect".
  /// One line on each mode; null for a mode that the demo lacks.
  const char* plain = nullptr;
  const char* classic = nullptr;
  const char* tuned = nullptr;
  const char* inputs;           ///< What INPUT may be, for --help and the Open button.
  const char* extensions;       ///< Of the files that open by themselves: ".glb,.gltf".
  const char* companions = "";  ///< Of those that open only beside them, which the file picker offers too.
  std::span<const io::EmbeddedFile> (
      *shaders)();         ///< Its folder of shaders/, for its own programs and its tour.
  int samples = 4;         ///< Multisampling unless --msaa says otherwise; 0 suits a 2D demo.
  bool is_lesson = false;  ///< A lesson has no panels, modes, inputs or tour.

  std::string program_name() const { return std::string(is_lesson ? "lesson-" : "zoetrope-") + name; }
};

struct Frame {
  double time_s = 0;
  double delta_s = 0;      ///< Change of time_s since the last frame: 0 when paused, any size when scrubbed.
  float real_delta_s = 0;  ///< Wall time, clamped; runs while paused. For cameras.
  glm::ivec2 size{};       ///< The drawable, in pixels.
  float pixel_ratio = 1;   ///< Pixels for each point of the panels' layout.
  /// The part of the drawable that the shared panels leave free, in pixels from the top left.
  glm::vec2 free_min{};
  glm::vec2 free_max{};
  int sheet_px = 0;  ///< The height that a phone's bottom panel covers.
  float load = 1;    ///< Below 1 on a slow device: draw this share of the characters or blades.
};

/// A demo is constructed from a Shell& and has a `static const DemoInfo info`. Each frame the framework calls
/// on_event, panel, update, draw and overlay, in that order; none of them allocates once the scene is steady.
class Demo {
 public:
  struct Timeline {
    double step_s = 1.0 / 60;  ///< What the step buttons move by.
    double span_s = 60;        ///< What the scrub bar covers at a time.

    /// For frames of uneven length, where a step back is not as long as a step forward.
    double step_back_s = step_s;

    /// The demo holds one frame while the clock runs. It then handles Space, comma and full stop itself;
    /// the transport bar's buttons send those keys.
    bool held = false;
  };

  /// What a copied link needs besides the options.
  struct Link {
    bool needs_inputs = true;     ///< False if the options alone give the same scene.
    const char* lacks = nullptr;  ///< What no link can hold, such as "your edits".
  };

  virtual ~Demo() = default;

  /// Called at the start, with no paths for the built-in scene, and for each drop or pick. Throws io::Error.
  /// Frames go on while a job that it starts is running, even the first. The options that are of_input() have
  /// their defaults, unless they were given for these inputs.
  virtual void open(const io::Inputs& inputs) = 0;

  /// Offered each drop or pick before open(). Return true for files that change the scene instead of
  /// replacing it. `pixel` is where they were dropped, if they were. Throws io::Error.
  virtual bool take_files(const io::Inputs& /*inputs*/, std::optional<glm::vec2> /*pixel*/) { return false; }

  /// Return true for a file that is unread so far but may be used later, so that it gets no warning.
  virtual bool may_use(const std::string& /*path*/) const { return false; }

  /// The tour has set options while the built-in scene is open and no job is running. Act on those that are
  /// otherwise read only on opening. Unless it `is_new_step`, leave the camera alone. Throws io::Error.
  virtual void follow_options(bool /*is_new_step*/) {}

  virtual void update(const Frame& frame) = 0;

  /// Fills the bound framebuffer, with alpha 1. Nothing has cleared it.
  virtual void draw(const Frame& frame) = 0;

  /// The demo's part of the side panel; it may open further windows. Must not throw: see Shell::defer.
  virtual void panel() = 0;

  /// Marks over the scene, as in ui/diagram.hpp. Unlike panel(), it is called with the panel folded, and in
  /// the tour.
  virtual void overlay() {}

  /// The context is going away. Drop every GL object, and make them again when they are next needed.
  virtual void release_gpu() = 0;

  /// Input that the panels did not take. Return true to keep a key from the shared shortcuts.
  virtual bool on_event(const Event& /*event*/) { return false; }

  virtual void paste(const std::string& /*text*/) {}
  virtual Timeline timeline() const { return {}; }
  /// What is shown, for a table of figures: the input's name, or the built-in scene's.
  virtual std::string subject() const = 0;

  virtual Workload workload() const { return {}; }
  virtual Link link() const { return {}; }

  /// The user has stopped a job. The mode is back at the last one that was drawn.
  virtual void job_stopped() {}

  /// Adds to the state that F9 prints and a page's `zoetrope.state()` returns.
  virtual void describe(io::Json& /*state*/) const {}
};

/// The ASSETS of this program's zoetrope_demo(), or a lesson's shaders. Do not call it in a demo's
/// constructor: a page has not fetched them yet.
std::span<const io::EmbeddedFile> demo_assets();

using DemoFactory = std::function<std::unique_ptr<Demo>(Shell&)>;

/// All of main(): reads the options, picks the host and runs the loop. Returns the exit code.
int run(int argc, char** argv, const DemoInfo& info, const DemoFactory& make_demo);

template <class DemoType>
int run(int argc, char** argv) {
  return run(argc, argv, DemoType::info, [](Shell& shell) { return std::make_unique<DemoType>(shell); });
}

}  // namespace zoetrope::app
