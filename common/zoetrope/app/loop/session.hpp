// One demo with its inputs, options, jobs and messages. The tour runs in a second one, while the visitor's
// waits.
#pragma once

#include "zoetrope/app/loop/comparer.hpp"
#include "zoetrope/app/loop/display.hpp"
#include "zoetrope/app/loop/opener.hpp"

namespace zoetrope::app {

/// The exception's message, in words that a user can act on.
const char* message_of(const std::exception& error);

class Session final : public Shell {
 public:
  /// The display must outlive it. `settings` are the defaults of the shared options.
  Session(const DemoInfo& info, const DemoFactory& make_demo, Display& display, const Settings& settings);
  ~Session() override;

  const DemoInfo& info() const { return info_; }
  Display& display() { return display_; }
  Demo& demo() { return *demo_; }
  Settings& settings() { return settings_; }
  Messages& messages() { return messages_; }
  const Job& job() const { return job_; }
  Comparer& comparer() { return comparer_; }

  /// Shows what `action` throws. Without a person, or without a scene to fall back on, it is thrown on.
  template <class Action>
  void attempt(Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      opener_.fail(error);
    }
  }
  void report(const char* error);
  void clear_error();

  Opener& opener() { return opener_; }

  /// As Opener::open_first.
  void open_first(const io::Inputs& inputs, bool required, bool linkable = true);
  void open(const io::Inputs& inputs, const Options::Changes& chosen = {}) override {
    opener_.open(inputs, chosen);
  }
  bool opening() const override { return opener_.opening(); }

  void cancel_job() { job_ = {}; }

  /// At the user's wish.
  void stop_job();

  /// Gives an option, and does again what the user did that started the last job.
  void try_again_with(const std::string& option, const std::string& value);

  // A frame.

  void advance_job(double budget_ms);
  void run_deferred();
  /// For the clock's time.
  Frame next_frame(double real_delta_s);
  /// The next frame's change of time counts from the clock as it is now.
  void forget_leap() { drawn_time_s_ = settings_.clock.time_s; }
  /// Updates and draws the demo.
  FrameCost draw(double real_delta_s, bool with_panels);
  void ask_for_screenshot() { wants_screenshot_ = true; }
  Workload workload() const;

  /// A link or a command for what is shown.
  struct Link {
    std::string address;
    std::string lacks;  ///< What it cannot hold.
  };
  Link link() const;
  int tour_step =
      0;  ///< In the tour's session, counted from 1. Its link names only that, and it has no storage.

  /// Gives picked files to the caller of pick_files(). Returns false if it wanted none.
  bool answer_picking(const io::Inputs& inputs);
  void pick_folder();

  /// `then` gets the files as they are.
  void show_picker(std::function<void(const io::Inputs&)> then);
  std::optional<io::Inputs> picked;  ///< In the panels' own file dialog, and not yet acted on.

  bool key_held(Key key) const override { return display_.input.held(key); }
  bool interactive() const override { return display_.interactive(); }
  gl::Device& device() override { return display_.device(); }
  void pick_files(std::function<void(const io::Inputs&)> then) override;
  void save(io::OutputFile file, std::function<void(bool)> saved) override;
  void hand_over(const std::string& demo, const io::OutputFile& file,
                 const Options::Changes& options) override {
    display_.host().hand_over(demo, file, options);
  }
  void copy_to_clipboard(const std::string& text) override { display_.host().set_clipboard(text); }
  void request_paste() override { display_.host().request_paste(); }
  Storage* storage() override {
    return interactive() && tour_step == 0 ? display_.host().storage() : nullptr;
  }

 private:
  void save_screenshot();

  const DemoInfo& info_;
  Display& display_;
  Comparer comparer_{*this};

  double drawn_time_s_ = 0;
  Mode steady_mode_ = Mode::tuned;  ///< The last that was drawn with no job running.
  bool wants_screenshot_ = false;

  std::unique_ptr<Demo> demo_;
  Opener opener_{*this};
  std::function<void(const io::Inputs&)> on_picked_;  ///< May point into the demo.
};

}  // namespace zoetrope::app
