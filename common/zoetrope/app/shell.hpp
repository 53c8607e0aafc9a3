// What the framework offers a demo: its options, the clock, jobs, messages and the host's files.
#pragma once

#include "zoetrope/app/files/storage.hpp"
#include "zoetrope/app/input/event.hpp"
#include "zoetrope/app/loop/job.hpp"
#include "zoetrope/app/loop/messages.hpp"
#include "zoetrope/app/options/settings.hpp"
#include "zoetrope/gl/device.hpp"
#include "zoetrope/io/error.hpp"
#include "zoetrope/io/files.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

class Shell {
 public:
  virtual ~Shell() = default;

  /// Declare options in the demo's constructor.
  Options& options() { return options_; }

  // The rest is for after the constructor, when the options are read and there is a context.
  Mode mode() const { return settings_.mode; }
  unsigned seed() const { return settings_.seed; }
  Clock& clock() { return settings_.clock; }
  virtual bool key_held(Key key) const = 0;

  /// False when the run ends in a file or a benchmark instead of in front of a person.
  virtual bool interactive() const = 0;

  /// From the call of Demo::open until its jobs have ended.
  virtual bool opening() const = 0;

  /// Runs `task` in slices between frames, with a progress bar, then gives it to `done`, which may start
  /// another. Replaces any running job. If either throws, the error is shown, so let `done` swap the new
  /// scene in last.
  template <class TaskType, class Done>
  void start_job(std::string_view label, std::unique_ptr<TaskType> task, Done done) {
    TaskType& typed = *task;
    start({std::string(label), std::move(task), [&typed, done = std::move(done)]() mutable { done(typed); }});
  }
  bool busy() const { return job_.task != nullptr; }

  /// Runs `action` after this frame's panels, and shows what it throws in place of the last error. For what a
  /// button does. If it starts a job, the warnings go too.
  void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }

  void notify(std::string message);
  void warn(const io::Warnings& warnings);
  void withdraw(const std::string& warning) { std::erase(messages_.warnings, warning); }

  // These need the host, which app::Session has.

  virtual gl::Device& device() = 0;

  /// Opens `inputs` as if the user had just picked them, which clears the messages about the last ones.
  /// Inputs without paths open the built-in scene. `chosen` are options for them.
  virtual void open(const io::Inputs& inputs, const Options::Changes& chosen = {}) = 0;

  /// Shows the file picker; the choice goes to `then`, or else to Demo::open. Whenever the user supplies a
  /// file that was missing, `then` is called again with the same source.
  virtual void pick_files(std::function<void(const io::Inputs&)> then = {}) = 0;

  /// A download in the browser, a save dialog on the desktop. `saved` hears whether the file is surely
  /// written, which a page cannot know.
  virtual void save(io::OutputFile file, std::function<void(bool surely)> saved = {}) = 0;

  /// Opens the file in another demo: its page, or its program beside this one. Throws io::Error.
  virtual void hand_over(const std::string& demo, const io::OutputFile& file,
                         const Options::Changes& options) = 0;

  virtual void copy_to_clipboard(const std::string& text) = 0;

  /// The clipboard's text arrives at Demo::paste, as it does on Ctrl+V; a browser may ask the user first.
  virtual void request_paste() = 0;

  /// Null in the tour, and in a run that is not interactive.
  virtual Storage* storage() = 0;

 protected:
  Options options_;
  Settings settings_;

  Messages messages_;
  Job job_;
  std::vector<std::function<void()>> deferred_;
  const std::function<void()>* acting_ = nullptr;  ///< The deferred action that is running.
  std::function<void()> retry_;                    ///< What the user did that started the last job.

 private:
  void start(Job job);
};

}  // namespace zoetrope::app
