// Compare: has each mode draw the present scene from the present time, and then puts mode and time back.
#include <cstdio>

#include "zoetrope/app/loop/app.hpp"

namespace zoetrope::app {

void App::start_comparing() {
  stop_comparing();
  std::string lacks;
  const std::string address = link(lacks);
  comparison_.emplace(info_, Comparison::Scene{.title = info_.title,
                                               .link = address,
                                               .renderer = std::string(device().renderer()),
                                               .size = host_->size(),
                                               .samples = settings_.samples,
                                               .unit = demo_->workload().unit});
  before_comparing_ = {settings_.mode, settings_.clock, workload().key};
}

void App::put_mode_and_time_back() {
  settings_.mode = before_comparing_.mode;
  settings_.clock = before_comparing_.clock;
  drawn_time_s_ = settings_.clock.time_s;
}

void App::stop_comparing() {
  if (comparing()) put_mode_and_time_back();
  comparison_.reset();
}

/// The frames of a sample are finished one by one and never shown, so the display's rate does not bound them.
/// They go on for long enough that a browser's coarse clock can time them.
void App::compare() {
  constexpr double sample_ms = 30;
  constexpr double step_s = 1.0 / 60;
  if (!comparing() || busy()) return;
  if (workload().key != before_comparing_.key) {
    stop_comparing();
    return notify("The scene has changed, so the comparison has stopped.");
  }
  put_mode_and_time_back();
  settings_.mode = comparison_->mode();

  finish_drawing();
  const Stopwatch watch;
  FrameCost sample;
  float cpu_ms = 0;
  float frames = 0;
  do {
    settings_.clock.time_s += step_s;
    sample = draw_frame(step_s, false);
    if (busy()) return;  // The mode has asked for its bake or its pack.
    finish_drawing();
    cpu_ms += sample.cpu_ms;
    ++frames;
  } while (watch.elapsed_ms() < sample_ms);
  sample.frame_ms = static_cast<float>(watch.elapsed_ms()) / frames;
  sample.cpu_ms = cpu_ms / frames;

  const Workload drawn = demo_->workload();
  sample.drawn = drawn.drawn;
  comparison_->record(sample, watch.elapsed_ms(),
                      messages_.error.empty() ? drawn.unmeasured : "This mode could not draw the scene.");
  if (comparing() && comparison_->mode() == settings_.mode) return;
  clear_error();
  if (!comparing()) put_mode_and_time_back();
}

std::string App::comparison_table() const {
  return comparison_ && !comparing() ? comparison_->markdown() : "";
}

void App::print_comparison() {
  run_frame(0);
  start_comparing();
  while (comparing()) {
    compare();
    finish_jobs();
  }
  std::fputs(comparison_table().c_str(), stdout);
}

}  // namespace zoetrope::app
