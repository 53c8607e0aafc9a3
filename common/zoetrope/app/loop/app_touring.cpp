// The tour. It runs in a demo of its own, while the visitor's waits untouched with its settings and edits.
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/loop/app.hpp"
#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {

void App::swap_visit(Visit& other) {
  if (demo_) demo_->release_gpu();
  std::swap(demo_, other.demo);
  std::swap(options_, other.options);
  std::swap(settings_, other.settings);
  std::swap(messages_, other.messages);
  std::swap(remedy_, other.remedy);
  std::swap(retry_, other.retry);
  std::swap(job_, other.job);
  std::swap(deferred_, other.deferred);
  std::swap(on_picked_, other.on_picked);
  std::swap(opening_, other.opening);
  std::swap(shown_, other.shown);
  std::swap(last_given_, other.last_given);
  std::swap(fails_if_empty_, other.fails_if_empty);
  drawn_time_s_ = settings_.clock.time_s;
  steady_mode_ = settings_.mode;
  ++scenes_;
}

void App::start_tour(int index) {
  Tour tour(read_tour(demo_assets(), gl::embedded_shaders()));
  if (index >= tour.size()) throw UsageError(fmt::format("--tour: this tour has {} steps", tour.size()));
  tour.go(index);

  // The tour keeps the settings that say how this machine runs a demo.
  waiting_ = std::make_unique<Visit>(Visit{.settings = settings_});
  waiting_->settings.mode = Mode::tuned;
  waiting_->settings.clock = {};
  waiting_->settings.seed = Settings().seed;
  swap_visit(*waiting_);
  demo_ = make_demo_(*this);
  settings_.declare(options_, info_);
  tour_.emplace(std::move(tour)).set_options(options_);
  open_built_in();
}

void App::start_tour_if_asked() {
  if (settings_.tour_step > 0) start_tour(settings_.tour_step - 1);
  show_tour();
}

void App::leave_tour() {
  if (!tour_) return;
  stop_comparing();
  swap_visit(*waiting_);
  waiting_.reset();
  tour_.reset();
  show_tour();
}

void App::steer_tour(TourRequest request) {
  using Kind = TourRequest::Kind;
  if (request.kind == Kind::none) return;
  const auto index = static_cast<int>(request.value);
  stop_comparing();
  attempt([&] {
    if (!tour_) return request.kind == Kind::go ? start_tour(index) : void();
    if (request.kind == Kind::go) {
      tour_->go(index);
      costs_ = {};
    }
    if (request.kind == Kind::choose) tour_->choose(index);
    if (request.kind == Kind::slide) tour_->slide(request.value);
    if (request.kind == Kind::leave) leave_tour();
    if (request.kind != Kind::act) return;
    if (tour_->step().action == TourStep::Action::compare) wants_comparison_ = true;
    if (tour_->step().action != TourStep::Action::open) return;
    leave_tour();
    pick_files({});
  });
  show_tour();
}

/// Options wait for a running job, whose end may set them.
void App::follow_tour() {
  if (!tour_ || busy()) return;
  const Tour::Change change = tour_->set_options(options_);
  if (change == Tour::Change::nothing) return;
  if (change == Tour::Change::step) drawn_time_s_ = settings_.clock.time_s;
  demo_->follow_options(change == Tour::Change::step);
}

void App::show_tour() {
  tour_watch_.lap_ms();
  if (!tour_) return host_->show_tour("null");
  const TourStep& step = tour_->step();
  const glm::vec2 display = glm::vec2(host_->size()) / host_->pixel_ratio();
  const ui::TourBox box = ui::tour_box(display);
  io::Json choices = io::Json::array();
  for (const TourStep::Choice& choice : step.choices) choices.push_back(choice.label);
  io::Json card = io::Json::object();
  card["index"] = tour_->index();
  card["steps"] = tour_->size();
  card["title"] = step.title;
  card["text"] = step.text;
  card["choices"] = choices;
  card["choice"] = tour_->choice();
  card["slider"] = step.slider ? step.slider->label : "";
  card["along"] = tour_->along();
  card["caption"] = tour_->caption();
  card["action"] = tour_->action_label();
  card["shader_file"] = step.shader_file;
  card["shader_lines"] = step.shader_lines;
  card["costs"] = step.costs.empty() ? "" : ui::summary_of(costs_, step.costs).c_str();
  card["table"] = comparison_table();
  card["is_sheet"] = box.is_sheet;
  card["width"] = box.size.x;
  card["height"] = box.size.y;
  host_->show_tour(io::print_json_line(card));
}

}  // namespace zoetrope::app
