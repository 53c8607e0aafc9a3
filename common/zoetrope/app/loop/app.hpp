// The one loop that runs a demo on any host.
#pragma once

#include "zoetrope/app/demo.hpp"
#include "zoetrope/app/files/guarded_disk.hpp"
#include "zoetrope/app/files/input_files.hpp"
#include "zoetrope/app/hosts/host.hpp"
#include "zoetrope/app/loop/comparison.hpp"
#include "zoetrope/app/loop/pace.hpp"
#include "zoetrope/app/ui/overlay.hpp"
#include "zoetrope/gl/timer.hpp"
#include "zoetrope/io/remedy.hpp"

namespace zoetrope::app {

/// The exception's message, in words that a user can act on.
const char* message_of(const std::exception& error);

/// Call order: parse, attach, then either run_batch or an open_* and frame after frame.
class App final : public Shell {
 public:
  App(const DemoInfo& info, DemoFactory make_demo);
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

  /// Acts on all input so far, and draws nothing. For a browser that lets a page open the file picker or
  /// use the clipboard only while it handles the user's own event.
  void answer_input();

  /// Any request but `go` needs a tour that is running. Not for the middle of a frame.
  void steer_tour(TourRequest request);

  /// Another tab has written to the storage.
  void note_storage_change() { ++host_->storage()->revision; }

  bool quit_requested() const { return quit_requested_; }

  /// Drops every GL object. The next frame makes them again.
  void release_gpu();

  void report(const char* error);

  /// As JSON: what is shown, what it costs and where the controls are.
  std::string state() const;

  /// As JSON, for a page to show: the explanation, the modes, the controls, and a link to the current
  /// settings.
  std::string about() const;

  gl::Device& device() override { return gpu().device; }
  void open(const io::Inputs& inputs) override;
  void pick_files(std::function<void(const io::Inputs&)> then) override;
  void save(io::OutputFile file, std::function<void(bool)> saved) override;
  void hand_over(const std::string& demo, const io::OutputFile& file) override {
    host_->hand_over(demo, file);
  }
  void copy_to_clipboard(const std::string& text) override { host_->set_clipboard(text); }
  void request_paste() override { host_->request_paste(); }
  Storage* storage() override { return interactive_ && !tour_ ? host_->storage() : nullptr; }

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

  /// All that belongs to one demo object, for the one that is not on the stage.
  struct Visit {
    Options options;
    Settings settings;
    Messages messages;
    io::Remedy remedy;
    std::shared_ptr<InputFiles> opening;
    std::shared_ptr<InputFiles> shown;
    std::shared_ptr<InputFiles> last_given;
    bool fails_if_empty = false;
    std::unique_ptr<Demo> demo;
    // These may point into the demo.
    Job job;
    std::vector<std::function<void()>> deferred;
    std::function<void()> retry;
    std::function<void(const io::Inputs&)> on_picked;
  };

  /// Shows what `action` throws.
  template <class Action>
  void attempt(Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      fail(error);
    }
  }

  // In app_opening.cpp.
  std::shared_ptr<InputFiles> files_for(io::Inputs inputs, bool linkable);
  void begin_opening(std::shared_ptr<InputFiles> files, const io::Inputs& inputs);
  void open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel = {});
  void keep_stage_filled();
  void open_built_in();
  void end_opening();
  void fail(const std::exception& error);
  void stop_job();
  void apply_remedy();
  void clear_error();

  Gpu& gpu();
  void receive(const Arrivals& arrivals);
  bool run_first_key(Key key);
  void run_shortcut(const Event& event);
  void send(const Event& event);
  void run_panels(double real_delta_s);
  void run_deferred();
  void carry_out(ui::Request request);
  void reload_shaders();
  Workload workload() const;
  void record(const FrameCost& cost);

  // In app_adapting.cpp.
  bool adapts() const;
  void adapt(double frame_ms);

  // In app_touring.cpp.
  void swap_visit(Visit& other);
  void start_tour(int index);
  void start_tour_if_asked();
  void leave_tour();
  void follow_tour();
  void show_tour();

  // In app_comparing.cpp.
  bool comparing() const { return comparison_ && comparison_->running(); }
  void start_comparing();
  void stop_comparing();
  void put_mode_and_time_back();
  void compare();
  std::string comparison_table() const;  ///< Empty until a comparison has finished.
  void print_comparison();

  /// The link to what is shown, and in `lacks` what it cannot hold.
  std::string link(std::string& lacks) const;
  void copy_link();

  /// Input, panels, update and draw for the clock's time.
  FrameCost run_frame(double real_delta_s);
  FrameCost draw_frame(double real_delta_s, bool with_panels);
  void finish_drawing();
  Frame next_frame(double real_delta_s);
  void finish_jobs();
  io::Image screenshot();
  void run_benchmark(double load_ms);

  const DemoInfo& info_;
  DemoFactory make_demo_;
  bool quit_requested_ = false;
  bool screenshot_requested_ = false;
  bool state_requested_ = false;
  double drawn_time_s_ = 0;
  Stopwatch frame_watch_;
  Stopwatch shader_watch_;
  Costs costs_;
  Pace pace_;
  float load_ = 1;
  std::string adapted_;  ///< What is given up for speed.
  bool told_of_adapting_ = false;
  Mode steady_mode_ = Mode::tuned;  ///< The last that was drawn with no job running.
  std::string benchmark_;

  std::optional<Tour> tour_;
  TourRequest tour_request_;  ///< Waits for the next frame, since this one's panels point into the demo.
  Stopwatch tour_watch_;      ///< Since a page was last told of the card.

  std::optional<Comparison> comparison_;
  bool wants_comparison_ = false;  ///< It starts once no job is running.
  struct {
    Mode mode = Mode::tuned;
    Clock clock;
    std::uint64_t key = 0;
  } before_comparing_;

  std::shared_ptr<GuardedDisk> disk_ = std::make_shared<GuardedDisk>();
  std::shared_ptr<InputFiles> opening_;     ///< Until its jobs end.
  std::shared_ptr<InputFiles> shown_;       ///< Null while the stage is empty.
  std::shared_ptr<InputFiles> last_given_;  ///< By the user, whether or not it opened.
  bool fails_if_empty_ = false;
  unsigned scenes_ = 0;  ///< Counts openings.
  io::Remedy remedy_;

  // Each may hold GL objects or pointers into those above it.
  std::unique_ptr<Host> host_;
  std::unique_ptr<Gpu> gpu_;
  ui::Overlay overlay_;
  std::unique_ptr<Visit> waiting_;  ///< The visitor's, during the tour.
  std::unique_ptr<Demo> demo_;
  std::function<void(const io::Inputs&)> on_picked_;
};

}  // namespace zoetrope::app
