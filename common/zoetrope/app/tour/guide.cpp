#include "zoetrope/app/tour/guide.hpp"

#include <fmt/format.h>

#include "zoetrope/app/ui/parts.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {

namespace {

/// The tour keeps the settings that say how this machine runs a demo.
Settings for_tour(Settings settings) {
  settings.mode = Mode::tuned;
  settings.clock = {};
  settings.seed = Settings().seed;
  return settings;
}

}  // namespace

Guide::Guide(Session& visitor, const DemoFactory& make_demo, int index)
    : tour_(read_tour(demo_assets(), visitor.info().shaders())),
      session_(visitor.info(), make_demo, visitor.display(), for_tour(visitor.settings())) {
  if (index >= tour_.size()) throw UsageError(fmt::format("--tour: this tour has {} steps", tour_.size()));
  visitor.demo().release_gpu();
  steer({TourRequest::Kind::go, static_cast<double>(index)});
  tour_.set_options(session_.options());
  session_.open_first({}, true);
}

void Guide::steer(TourRequest request) {
  using Kind = TourRequest::Kind;
  if (request.kind == Kind::go) tour_.go(static_cast<int>(request.value));
  if (request.kind == Kind::choose) tour_.choose(static_cast<int>(request.value));
  if (request.kind == Kind::slide) tour_.slide(request.value);
  session_.tour_step = tour_.index() + 1;
}

void Guide::follow() {
  if (session_.busy()) return;
  const Tour::Change change = tour_.set_options(session_.options());
  if (change == Tour::Change::nothing) return;
  if (change == Tour::Change::step) session_.forget_leap();
  session_.demo().follow_options(change == Tour::Change::step);
}

std::string Guide::card(const Costs& costs) {
  const Host& host = session_.display().host();
  const TourStep& step = tour_.step();
  const glm::vec2 display = glm::vec2(host.size()) / host.pixel_ratio();
  const ui::TourBox box = ui::tour_box(display);
  io::Json choices = io::Json::array();
  for (const TourStep::Choice& choice : step.choices) choices.push_back(choice.label);
  io::Json card = io::Json::object();
  card["index"] = tour_.index();
  card["steps"] = tour_.size();
  card["title"] = step.title;
  card["text"] = step.text;
  card["choices"] = choices;
  card["choice"] = tour_.choice();
  card["slider"] = step.slider ? step.slider->label : "";
  card["along"] = tour_.along();
  card["caption"] = tour_.caption();
  card["action"] = tour_.action_label();
  card["shader_file"] = step.shader_file;
  card["shader_lines"] = step.shader_lines;
  card["costs"] = step.costs.empty() ? "" : ui::summary_of(costs, step.costs).c_str();
  card["table"] = session_.comparer().table();
  card["is_sheet"] = box.is_sheet;
  card["width"] = box.size.x;
  card["height"] = box.size.y;
  return io::print_json_line(card);
}

}  // namespace zoetrope::app
