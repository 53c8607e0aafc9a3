// Opens a session's inputs. An opening that lacks files waits for them, and one that has several readings
// asks which is meant.
#pragma once

#include <functional>
#include <optional>

#include "zoetrope/app/files/input_files.hpp"
#include "zoetrope/app/options/options.hpp"

namespace zoetrope::app {

class Session;

/// All that the user chose, so that it can be tried again.
struct Opening {
  std::shared_ptr<InputFiles> files;
  std::vector<std::string> paths;
  Options::Changes options{};
  std::function<void(const io::Inputs&)> use{};  ///< In place of Demo::open, as for a prop.
  bool is_fallback = false;                      ///< The built-in scene, under another opening's error.
  bool has_opened = false;
  bool completes_scene = false;  ///< It had opened without some files, and the user's settings stay.
};

class Opener {
 public:
  /// The session must outlive it.
  explicit Opener(Session& session) : session_(session) {}

  /// If they turn out bad, the error is shown over the built-in scene; but with `required` this or a later
  /// call throws it. `linkable` says that a page's address names them.
  void open_first(const io::Inputs& inputs, bool required, bool linkable);

  /// As Shell::open.
  void open(const io::Inputs& inputs, const Options::Changes& chosen);

  /// Files that the user has dropped at a pixel, or picked: missing ones, a change to the scene, or a new
  /// one.
  void open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel);

  /// Gives picked files to `use`, as Shell::pick_files does.
  void open_for(const io::Inputs& inputs, std::function<void(const io::Inputs&)> use);

  /// Call in each frame, after the job has advanced.
  void follow();

  /// Call while handling `error`. Shows it, with any choices that would mend it. Without a person, or without
  /// a scene to fall back on, it is thrown on.
  void fail(const std::exception& error);

  /// The user has stopped the job.
  void stop();

  bool opening() const { return running_ && !running_->use; }

  /// Null while the stage is empty.
  const InputFiles* shown() const { return shown_.get(); }

  /// Whether stopping the job would leave something to look at.
  bool can_stop() const { return shown_ || (running_ && !running_->paths.empty()); }

  /// Counts the inputs that have opened.
  unsigned scenes() const { return scenes_; }

 private:
  Opening opening_of(io::Inputs inputs, bool linkable = false) const;
  void begin(Opening opening);
  Opening end(bool opened);
  void keep_stage_filled();
  void offer_choices(const std::exception& error, const std::optional<Opening>& failed);
  void name_unused(const Opening& opened);

  // In opener_missing.cpp.
  bool offer_to_waiting(const Opening& given);
  void offer_all_namesakes();
  void list_missing();

  Session& session_;
  std::optional<Opening> running_;  ///< Until its jobs end.
  std::optional<Opening> waiting_;  ///< The last that opened, or that failed for want of files.
  std::size_t listed_ = 0;          ///< How many of its missing paths have been seen to.
  std::shared_ptr<InputFiles> shown_;
  bool fails_if_empty_ = false;
  unsigned scenes_ = 0;
};

/// "a, b and 3 more".
std::string short_list(std::span<const std::string> names);

}  // namespace zoetrope::app
