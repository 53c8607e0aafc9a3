#include "zoetrope/app/loop/app.hpp"

#include <algorithm>
#include <cstdio>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/app/loop/batch.hpp"
#include "zoetrope/app/loop/commands.hpp"
#include "zoetrope/app/loop/reports.hpp"

namespace zoetrope::app {

App::App(const DemoInfo& info, DemoFactory make_demo)
    : make_demo_(std::move(make_demo)),
      display_(info),
      visitor_(info, make_demo_, display_, {.samples = info.samples, .no_ui = info.is_lesson}) {
  declare_batch_outputs(*this, visitor_.options());
  display_.on_shader_error = [this](const std::string& message) { session().report(message.c_str()); };
}

bool App::parse(std::span<const std::string> arguments) {
  const DemoInfo& info = visitor_.info();
  Options& options = visitor_.options();
  Settings& settings = visitor_.settings();
  if (!options.parse(arguments, {info.program_name(), info.summary, info.inputs})) return false;
  const bool compares = !info.is_lesson && options.given("--compare");
  if (compares || settings.bench_frames > 0) settings.no_ui = true;
  if (settings.bench_frames > 0 && !options.given("--msaa")) settings.samples = 0;
  const std::size_t own_outputs = int{options.given("--screenshot")} + int{compares};
  if (settings.tour_step > 0 && options.outputs().size() > own_outputs)
    throw UsageError("--tour shows its own scene, of which only --screenshot and --compare write anything");
  return true;
}

void App::attach(std::unique_ptr<Host> host, bool interactive) {
  display_.attach(std::move(host), settings(), interactive);
}

void App::open_first(const io::Inputs& inputs, bool required, bool linkable) {
  visitor_.open_first(inputs, required, linkable);
  try {
    if (settings().tour_step > 0)
      guide_ = std::make_unique<Guide>(visitor_, make_demo_, settings().tour_step - 1);
  } catch (const UsageError& error) {
    if (required) throw;
    visitor_.warn({error.what()});
  }
  show_tour();
}

void App::release_gpu() {
  session().demo().release_gpu();
  display_.release_gpu();
}

bool App::frame() {
  const std::uint64_t allocations = allocation_count();
  const double real_delta_ms = frame_watch_.lap_ms();
  adaptation_.record(real_delta_ms, session(), costs_);
  if (adaptation_.timing_display()) return true;
  poll();
  steer_tour(std::exchange(tour_request_, {}));

  Session& shown = session();
  const bool was_busy = shown.busy();
  // A job gets about half of the time, so that it is not starved where frames are slow.
  shown.advance_job(std::clamp(real_delta_ms / 2, 12.0, 100.0));
  shown.attempt([&] {
    if (display_.reload_shaders()) shown.clear_error();
  });

  const glm::ivec2 size = display_.host().size();
  if (size.x <= 0 || size.y <= 0) return false;
  // Update first after a job. Otherwise the panel would be nearly empty for one frame, and lose its scroll
  // position.
  if (was_busy && !shown.busy()) shown.attempt([&] { shown.demo().update(shown.next_frame(0)); });
  if (guide_) shown.attempt([&] { guide_->follow(); });
  shown.comparer().advance();
  if (!shown.comparer().running()) shown.clock().advance(real_delta_ms / 1000);
  FrameCost cost = run_frame(real_delta_ms / 1000);
  display_.host().present();
  cost.frame_ms = static_cast<float>(real_delta_ms);
  cost.allocations = allocation_count() - allocations;
  record(cost);

  shown.comparer().start_if_asked();
  if (guide_ && display_.host().is_page() && tour_watch_.elapsed_ms() > 400) show_tour();
  if (std::exchange(state_requested_, false)) {
    std::puts(state_of(*this).c_str());
    std::fflush(stdout);
  }
  return true;
}

FrameCost App::run_frame(double real_delta_s) {
  run_panels(real_delta_s);
  session().run_deferred();
  return session().draw(real_delta_s, display_.has_panels());
}

void App::answer_input() {
  poll();
  while (display_.interactive() && display_.device_in_use() != nullptr && display_.input.pending()) {
    Session& shown = session();
    run_panels(0);
    shown.run_deferred();
    shown.attempt([&] { shown.demo().update(shown.next_frame(0)); });
    display_.overlay().render();
    steer_tour(std::exchange(tour_request_, {}));
  }
}

void App::poll() {
  Arrivals arrivals{.picked = std::exchange(session().picked, std::nullopt)};
  display_.host().poll(display_.input.queue(), arrivals);
  quit_requested_ = quit_requested_ || arrivals.quit;
  if (arrivals.dropped) open_given(*arrivals.dropped, arrivals.dropped_at_pt * display_.host().pixel_ratio());

  bool is_answered = true;
  if (arrivals.picked) session().attempt([&] { is_answered = session().answer_picking(*arrivals.picked); });
  if (!is_answered) open_given(*arrivals.picked);

  if (arrivals.pasted && !display_.overlay().type(*arrivals.pasted))
    session().attempt([&] { session().demo().paste(*arrivals.pasted); });
}

void App::open_given(const io::Inputs& inputs, std::optional<glm::vec2> pixel) {
  leave_tour();
  visitor_.attempt([&] { visitor_.opener().open_given(inputs, pixel); });
}

void App::run_panels(double real_delta_s) {
  Session& shown = session();
  if (shown.settings().no_ui && !display_.interactive()) return;
  const Mode mode_before = shown.mode();
  const ui::Wants wants = display_.begin_panels(real_delta_s);
  for (const Event& event : display_.input.take_batch(wants.pointer, wants.keys)) {
    if (event.kind != Event::Kind::key_down || !run_first_key(event.key))
      shown.attempt([&] { send(shown, event); });
  }
  const InputFiles* files = shown.opener().shown();
  const ui::Request request =
      display_.overlay().lay_out({.info = shown.info(),
                                  .demo = shown.demo(),
                                  .settings = shown.settings(),
                                  .costs = costs_,
                                  .messages = shown.messages(),
                                  .job = shown.job(),
                                  .renderer = display_.device().renderer(),
                                  .options = shown.options(),
                                  .adapted = adaptation_.given_up(),
                                  .tour = guide_ ? &guide_->tour() : nullptr,
                                  .tour_request = tour_request_,
                                  .comparison = shown.comparer().comparison(),
                                  .is_page = display_.host().is_page(),
                                  .shows_own_files = files != nullptr && !files->asked().paths.empty(),
                                  .can_stop = shown.opener().can_stop()});
  if (shown.mode() != mode_before) shown.clear_error();
  shown.attempt([&] { carry_out(shown, request); });
}

/// Handles the keys that take precedence over the demo's. Returns whether this is one of them.
bool App::run_first_key(Key key) {
  using Kind = TourRequest::Kind;
  if (key == key::f9) {
    state_requested_ = true;
  } else if (key == key::escape && session().comparer().comparison() != nullptr) {
    session().comparer().stop();
  } else if (key == key::escape && guide_) {
    tour_request_ = {Kind::leave};
  } else if (key == key::page_down && guide_ && guide_->tour().index() + 1 < guide_->tour().size()) {
    tour_request_ = {Kind::go, guide_->tour().index() + 1.0};
  } else if (key == key::page_up && guide_ && guide_->tour().index() > 0) {
    tour_request_ = {Kind::go, guide_->tour().index() - 1.0};
  } else {
    return key == 'm' && guide_;  // In the tour, the step chooses the mode.
  }
  return true;
}

void App::steer_tour(TourRequest request) {
  using Kind = TourRequest::Kind;
  if (request.kind == Kind::none) return;
  session().comparer().stop();
  if (request.kind == Kind::go) costs_ = {};
  if (guide_) {
    const TourStep::Action action =
        request.kind == Kind::act ? guide_->tour().step().action : TourStep::Action::none;
    guide_->steer(request);
    if (action == TourStep::Action::compare) session().comparer().ask();
    if (action == TourStep::Action::open || request.kind == Kind::leave) leave_tour();
    if (action == TourStep::Action::open) visitor_.pick_files({});
  } else if (request.kind == Kind::go) {
    visitor_.attempt(
        [&] { guide_ = std::make_unique<Guide>(visitor_, make_demo_, static_cast<int>(request.value)); });
  }
  show_tour();
}

void App::leave_tour() {
  if (!guide_) return;
  guide_.reset();
  show_tour();
}

void App::show_tour() {
  tour_watch_.lap_ms();
  display_.host().show_tour(guide_ ? guide_->card(costs_) : "null");
}

}  // namespace zoetrope::app
