// Keeps a page at its display's rate, by giving up pixels and load, and taking them back.
#pragma once

#include "zoetrope/app/loop/pace.hpp"
#include "zoetrope/app/loop/session.hpp"

namespace zoetrope::app {

class Adaptation {
 public:
  /// `frame_ms` is the time since the last call.
  void record(double frame_ms, Session& session, const Costs& costs);

  /// While true, nothing should be drawn.
  bool timing_display() const { return adapts_ && pace_.timing_display(); }

  /// What is given up for speed, as a sentence; or empty.
  const std::string& given_up() const { return given_up_; }

 private:
  Pace pace_;
  bool adapts_ = false;
  std::string given_up_;
  bool has_told_ = false;
};

}  // namespace zoetrope::app
