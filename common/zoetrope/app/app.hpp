// The one loop that runs a demo on any host.
#pragma once

#include "zoetrope/app/costs.hpp"
#include "zoetrope/app/hosts/host.hpp"
#include "zoetrope/app/input.hpp"
#include "zoetrope/app/job.hpp"
#include "zoetrope/app/messages.hpp"
#include "zoetrope/app/pace.hpp"
#include "zoetrope/app/ui/overlay.hpp"
#include "zoetrope/gl/timer.hpp"

namespace zoetrope::app {

/// The exception's message, in words that a user can act on.
const char* message_of(const std::exception& error);

/// Call order: parse, attach, then either run_batch or an open_* and frame after frame.
class App final : public Shell {
 public:
  App(const DemoInfo& info, const DemoFactory& make_demo);
  ~App() override;

  /// Returns false if there is nothing more to do. Throws UsageError.
  bool parse(std::span<const std::string> arguments);
  const Settings& settings() const { return settings_; }

  void attach(std::unique_ptr<Host> host, bool interactive);

  /// Opens the inputs to the end, then writes the outputs and runs the benchmark that the options ask for.
  void run_batch(const io::Inputs& inputs);

  /// Starts to open the first inputs. If they turn out bad, this or a later frame() throws...
  void open_or_throw(const io::Inputs& inputs);
  /// ...or the error is shown over the built-in scene.
  void open_or_fall_back(const io::Inputs& inputs);

  /// One turn of the loop. Returns false if there was nothing to draw on.
  bool frame();
  bool quit_requested() const { return quit_requested_; }

  /// Drops every GL object. The next frame makes them again.
  void release_gpu();

  void report(const char* error);

  /// As JSON: what is shown, what it costs and where the controls are.
  std::string state() const;

  /// As JSON, for a page to show: the explanation, the modes, the controls, and a link to the current
  /// settings.
  std::string about() const;

  Options& options() override { return options_; }
  gl::Device& device() override { return gpu().device; }
  Mode mode() const override { return settings_.mode; }
  unsigned seed() const override { return settings_.seed; }
  Clock& clock() override { return settings_.clock; }
  bool key_held(Key key) const override { return input_.held(key); }
  bool interactive() const override { return interactive_; }
  bool busy() const override { return job_.task != nullptr; }
  void defer(std::function<void()> action) override { deferred_.push_back(std::move(action)); }
  void notify(std::string message) override;
  void warn(const io::Warnings& warnings) override;
  void open(const io::Inputs& inputs) override;
  void pick_files(std::function<void(const io::Inputs&)> then) override;
  void save(std::string file_name, io::Bytes contents, std::function<void()> saved) override;
  void copy_to_clipboard(const std::string& text) override { host_->set_clipboard(text); }
  void request_paste() override { host_->request_paste(); }
  void remember(const std::string& key, const std::string& text) override;
  std::optional<std::string> recall(const std::string& key) override;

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

  /// What a failure means while the first inputs are still opening.
  enum class FirstOpen { over, throws, falls_back };

  void start_any_job(std::string label, std::unique_ptr<io::Task> task, std::function<void()> done) override;

  template <class Action>
  void attempt(Action action);

  Gpu& gpu();
  void receive(const Arrivals& arrivals);
  void run_shortcut(const Event& event);
  void run_panels(double real_delta_s);
  void carry_out(ui::Request request);
  void reload_shaders();
  void adapt(double frame_ms);

  /// Input, panels, update and draw for the clock's time.
  FrameCost run_frame(double real_delta_s);
  Frame next_frame(double real_delta_s);
  void finish_jobs();
  io::Image screenshot();
  void run_benchmark(double load_ms);

  const DemoInfo& info_;
  Options options_;
  Settings settings_;
  bool interactive_ = false;
  bool quit_requested_ = false;
  bool screenshot_requested_ = false;
  FirstOpen first_open_ = FirstOpen::over;
  double drawn_time_s_ = 0;
  Stopwatch frame_watch_;
  Stopwatch shader_watch_;
  Input input_;
  Costs costs_;
  Pace pace_;
  int halvings_ = 0;  ///< Of the demo's load.
  Messages messages_;
  std::string benchmark_;

  // Each may hold GL objects or pointers into those above it.
  std::unique_ptr<Host> host_;
  std::unique_ptr<Gpu> gpu_;
  ui::Overlay overlay_;
  std::unique_ptr<Demo> demo_;
  Job job_;
  std::vector<std::function<void()>> deferred_;
  std::function<void(const io::Inputs&)> on_picked_;
};

}  // namespace zoetrope::app
