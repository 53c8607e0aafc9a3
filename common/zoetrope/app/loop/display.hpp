// What the demos of one program take turns at: the host, its GL context, the input and the panels.
#pragma once

#include <memory>
#include <optional>

#include "zoetrope/app/files/guarded_disk.hpp"
#include "zoetrope/app/input/input.hpp"
#include "zoetrope/app/loop/costs.hpp"
#include "zoetrope/app/loop/stopwatch.hpp"
#include "zoetrope/app/ui/overlay.hpp"
#include "zoetrope/gl/timer.hpp"

namespace zoetrope::app {

class Display {
 public:
  explicit Display(const DemoInfo& info) : info_(info) {}

  /// Of `settings` it keeps those that say how this machine runs a demo.
  void attach(std::unique_ptr<Host> host, const Settings& settings, bool interactive);

  Host& host() const { return *host_; }
  bool interactive() const { return interactive_; }
  gl::Device& device() { return gpu().device; }
  /// Null until something is drawn, and after release_gpu().
  const gl::Device* device_in_use() const { return gpu_ ? &gpu_->device : nullptr; }
  void release_gpu() { gpu_.reset(); }

  /// Reads the folder of --watch-shaders again, if it is time to. Returns whether a shader has changed.
  bool reload_shaders();

  /// Starts the panels' frame, with the input that is waiting.
  ui::Wants begin_panels(double real_delta_s);
  bool has_panels() const { return gpu_ && gpu_->painter; }

  /// A frame's size and free part.
  Frame frame() const;

  /// One frame, and what `scene` cost. `after` may add to the picture.
  template <class Scene, class After>
  FrameCost draw(Scene scene, After after) {
    const glm::ivec2 size = host_->size();
    const gl::Pass pass(device(), {.target = gpu().offscreen ? &*gpu_->offscreen : nullptr,
                                   .viewport = io::Rect{0, 0, size.x, size.y},
                                   .last = true});
    gpu_->device.reset_frame_counters();
    gpu_->timer.begin();
    const Stopwatch cpu;
    scene();
    const FrameCost cost = end_timing(cpu);
    after();
    return cost;
  }
  void paint_panels();

  /// Returns once all drawing so far is done.
  void finish_drawing();
  std::optional<float> gpu_ms() { return gpu().timer.latest_ms(); }
  /// The last frame, where there is no screen.
  io::Image read_offscreen() { return gpu().offscreen->read(); }

  Input input;
  const std::shared_ptr<GuardedDisk> disk = std::make_shared<GuardedDisk>();
  float load = 1;  ///< As in Frame.
  /// Hears of a changed shader that does not compile.
  std::function<void(const std::string&)> on_shader_error;

  ui::Overlay& overlay() { return overlay_; }

 private:
  /// All that goes with the context.
  struct Gpu {
    Gpu(const Settings& settings, const Host& host);

    gl::Device device;
    gl::Timer timer;
    std::optional<gl::Target> offscreen;
    std::uint64_t offscreen_bytes = 0;
    std::optional<ui::Painter> painter;
  };

  Gpu& gpu();
  bool read_shaders();
  FrameCost end_timing(const Stopwatch& cpu);

  const DemoInfo& info_;
  Settings settings_;
  bool interactive_ = false;
  Stopwatch shader_watch_;

  // Each may hold GL objects or pointers into those above it.
  std::unique_ptr<Host> host_;
  std::unique_ptr<Gpu> gpu_;
  ui::Overlay overlay_;
};

}  // namespace zoetrope::app
