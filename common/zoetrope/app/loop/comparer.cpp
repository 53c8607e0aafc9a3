#include "zoetrope/app/loop/comparer.hpp"

#include "zoetrope/app/loop/session.hpp"

namespace zoetrope::app {

void Comparer::start_if_asked() {
  if (session_.busy() || !std::exchange(asked_, false)) return;
  stop();
  const Settings& settings = session_.settings();
  const auto [link, lacks] = session_.link();
  load_ = std::exchange(session_.display().load, 1);
  comparison_.emplace(session_.info(), Comparison::Scene{.title = session_.info().title,
                                                         .input = session_.demo().subject(),
                                                         .link = link,
                                                         .link_lacks = lacks,
                                                         .renderer = session_.device().renderer(),
                                                         .size = session_.display().host().size(),
                                                         .samples = settings.samples,
                                                         .unit = session_.workload().unit});
  mode_ = settings.mode;
  clock_ = settings.clock;
  workload_key_ = session_.workload().key;
}

void Comparer::put_mode_and_time_back() {
  session_.settings().mode = mode_;
  session_.clock() = clock_;
  session_.forget_leap();
}

void Comparer::finish() {
  put_mode_and_time_back();
  session_.display().load = load_;
}

void Comparer::stop() {
  if (running()) finish();
  comparison_.reset();
}

/// The frames of a sample are finished one by one and never shown, so the display's rate does not bound them.
/// They go on for long enough that a browser's coarse clock can time them.
void Comparer::advance() {
  constexpr double sample_ms = 30;
  constexpr double step_s = 1.0 / 60;
  if (!running() || session_.busy()) return;
  if (session_.workload().key != workload_key_) {
    stop();
    return session_.notify("The scene has changed, so the comparison has stopped.");
  }
  put_mode_and_time_back();
  session_.settings().mode = comparison_->mode();

  session_.display().finish_drawing();
  const Stopwatch watch;
  FrameCost sample;
  float cpu_ms = 0;
  float frames = 0;
  do {
    session_.settings().clock.time_s += step_s;
    sample = session_.draw(step_s, false);
    if (session_.busy()) return;  // The mode has asked for its bake or its pack.
    session_.display().finish_drawing();
    cpu_ms += sample.cpu_ms;
    ++frames;
  } while (watch.elapsed_ms() < sample_ms);
  sample.frame_ms = static_cast<float>(watch.elapsed_ms()) / frames;
  sample.cpu_ms = cpu_ms / frames;

  const Workload drawn = session_.demo().workload();
  sample.drawn = drawn.drawn;
  comparison_->record(
      sample, watch.elapsed_ms(),
      session_.messages().error.empty() ? drawn.unmeasured : "This mode could not draw the scene.");
  if (running() && comparison_->mode() == session_.settings().mode) return;
  session_.clear_error();
  if (!running()) finish();
}

}  // namespace zoetrope::app
