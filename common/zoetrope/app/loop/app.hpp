// The one loop that runs a demo on any host.
#pragma once

#include "zoetrope/app/loop/adaptation.hpp"
#include "zoetrope/app/tour/guide.hpp"

namespace zoetrope::app {

/// Call order: parse, attach, then either run_batch or open_first and frame after frame.
class App {
 public:
  App(const DemoInfo& info, DemoFactory make_demo);

  /// Returns false if there is nothing more to do. Throws UsageError.
  bool parse(std::span<const std::string> arguments);
  /// As the command line gave them.
  const Options& options() { return visitor_.options(); }
  const Settings& settings() { return visitor_.settings(); }

  void attach(std::unique_ptr<Host> host, bool interactive);

  /// As Session::open_first. It also starts the tour, if the options ask for it.
  void open_first(const io::Inputs& inputs, bool required, bool linkable = true);

  /// The one that is shown: the visitor's, or the tour's.
  Session& session() { return guide_ ? guide_->session() : visitor_; }

  /// One turn of the loop. Returns false if there was nothing to draw on.
  bool frame();
  /// The part of that in which the panels run and the demo is drawn.
  FrameCost run_frame(double real_delta_s);
  void record(const FrameCost& cost) { costs_.record(session().mode(), session().workload(), cost); }

  /// Acts on all input so far, and draws nothing. For a browser that lets a page open the file picker or
  /// use the clipboard only while it handles the user's own event.
  void answer_input();

  /// Any request but `go` needs a tour that is running. Not for the middle of a frame.
  void steer_tour(TourRequest request);

  /// Drops every GL object. The next frame makes them again.
  void release_gpu();

  bool quit_requested() const { return quit_requested_; }
  const Costs& costs() const { return costs_; }
  const Adaptation& adaptation() const { return adaptation_; }

  std::string benchmark;  ///< What --bench printed.

 private:
  void poll();
  void open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel = {});
  void run_panels(double real_delta_s);
  bool run_first_key(Key key);
  void leave_tour();
  void show_tour();

  DemoFactory make_demo_;
  Display display_;
  Session visitor_;
  std::unique_ptr<Guide> guide_;
  TourRequest tour_request_;  ///< Waits for the next frame, since this one's panels point into the demo.
  Stopwatch tour_watch_;      ///< Since a page was last told of the card.

  Stopwatch frame_watch_;
  Costs costs_;
  Adaptation adaptation_;
  bool quit_requested_ = false;
  bool state_requested_ = false;
};

}  // namespace zoetrope::app
