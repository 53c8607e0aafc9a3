#include "zoetrope/app/loop/adaptation.hpp"

#include <fmt/format.h>

#include "zoetrope/app/loop/quality.hpp"
#include "zoetrope/io/text/text.hpp"

namespace zoetrope::app {

namespace {

/// The other modes are there to be slow, and a chosen time or a paused one is a picture that must not change.
bool adapts(Session& session, const Costs& costs) {
  const Settings& settings = session.settings();
  const bool time_is_chosen = session.options().given("--time") && !session.options().given("--paused");
  return session.display().host().is_page() && !settings.no_adapt && settings.mode == Mode::tuned &&
         !settings.clock.paused && !time_is_chosen && costs.last.draw_calls > 0 && !session.busy() &&
         !session.comparer().running();
}

}  // namespace

void Adaptation::record(double frame_ms, Session& session, const Costs& costs) {
  Display& display = session.display();
  adapts_ = adapts(session, costs);
  const int before = pace_.level();
  const Workload& workload = costs.workload;
  if (!adapts_) return pace_.interrupt();
  const float full_ratio = display.host().full_pixel_ratio();
  const QualitySteps steps(full_ratio, !session.settings().size_is_given, workload.can_thin);
  pace_.record(frame_ms, steps.levels());
  const float load = steps.load(pace_.level());
  if (pace_.level() == before && load == display.load) return;

  const float ratio = steps.pixel_ratio(pace_.level());
  display.host().scale_resolution(ratio / full_ratio);
  display.load = load;
  given_up_.clear();
  if (ratio < full_ratio)
    given_up_ = fmt::format("{:.0f}% of the pixels", 100 * (ratio * ratio) / (full_ratio * full_ratio));
  if (load < 1) {
    given_up_ += fmt::format("{}{} of {} {}", given_up_.empty() ? "" : " and ",
                             io::format_count(thinned(workload.wanted, load)).c_str(),
                             io::format_count(workload.wanted).c_str(), workload.unit);
  }
  if (given_up_.empty()) return;
  given_up_ = "To keep up with the display, it draws " + given_up_ + ".";
  if (!std::exchange(has_told_, true))
    session.notify(
        "This device does not keep up with its display, so less is drawn. The panel says how much.");
}

}  // namespace zoetrope::app
