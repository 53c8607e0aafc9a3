// Compare: has each mode draw a session's scene from the present time, and then puts mode and time back.
#pragma once

#include <optional>

#include "zoetrope/app/loop/comparison.hpp"

namespace zoetrope::app {

class Session;

class Comparer {
 public:
  /// The session must outlive it.
  explicit Comparer(Session& session) : session_(session) {}

  /// It starts once no job is running.
  void ask() { asked_ = true; }
  void start_if_asked();
  /// Takes one sample, if it is running.
  void advance();
  /// Also forgets a finished one.
  void stop();

  bool running() const { return comparison_ && comparison_->running(); }
  bool pending() const { return asked_ || running(); }
  /// Null unless one is running or has finished.
  const Comparison* comparison() const { return comparison_ ? &*comparison_ : nullptr; }
  /// Empty until one has finished.
  std::string table() const { return comparison_ && !running() ? comparison_->markdown() : ""; }

 private:
  void put_mode_and_time_back();
  void finish();

  Session& session_;
  bool asked_ = false;
  std::optional<Comparison> comparison_;

  // As they were at the start.
  Mode mode_ = Mode::tuned;
  Clock clock_;
  float load_ = 1;  ///< The modes are measured on the whole scene, even where the page has thinned it.
  std::uint64_t workload_key_ = 0;
};

}  // namespace zoetrope::app
