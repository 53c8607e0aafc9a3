// Keeps a page at its display's rate, by giving up pixels and load, and taking them back.
#include <fmt/format.h>

#include "zoetrope/app/loop/app.hpp"
#include "zoetrope/app/loop/quality.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app {

/// The other modes are there to be slow, and a chosen time or a paused one is a picture that must not change.
bool App::adapts() const {
  const bool time_is_chosen = options_.given("--time") && !options_.given("--paused");
  return host_->is_page() && !settings_.no_adapt && settings_.mode == Mode::tuned &&
         !settings_.clock.paused && !time_is_chosen && costs_.last.draw_calls > 0 && !busy() && !comparing();
}

void App::adapt(double frame_ms) {
  const int before = pace_.level();
  const Workload& workload = costs_.workload;
  if (!adapts()) return pace_.interrupt();
  const float full_ratio = host_->full_pixel_ratio();
  const QualitySteps steps(full_ratio, !settings_.size_is_given, workload.can_thin);
  pace_.record(frame_ms, steps.levels());
  const float load = steps.load(pace_.level());
  if (pace_.level() == before && load == load_) return;

  const float ratio = steps.pixel_ratio(pace_.level());
  host_->scale_resolution(ratio / full_ratio);
  load_ = load;
  adapted_.clear();
  if (ratio < full_ratio)
    adapted_ = fmt::format("{:.0f}% of the pixels", 100 * (ratio * ratio) / (full_ratio * full_ratio));
  if (load < 1) {
    adapted_ += fmt::format("{}{} of {} {}", adapted_.empty() ? "" : " and ",
                            io::format_count(thinned(workload.wanted, load)).c_str(),
                            io::format_count(workload.wanted).c_str(), workload.unit);
  }
  if (adapted_.empty()) return;
  adapted_ = "To keep up with the display, it draws " + adapted_ + ".";
  if (!std::exchange(told_of_adapting_, true))
    notify("This device does not keep up with its display, so less is drawn. The panel says how much.");
}

}  // namespace zoetrope::app
