#include "zoetrope/app/loop/reports.hpp"

#include <fmt/format.h>

#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {

std::string about(Session& session) {
  io::Json modes = io::Json::object();
  for (const Mode mode : all_modes) {
    if (const char* description = description_of(mode, session.info())) modes[name_of(mode)] = description;
  }
  const auto [address, lacks] = session.link();
  return io::print_json_line(
      {{"how_it_works", session.info().how_it_works},
       {"modes", modes},
       {"controls", fmt::format("{}\n{}", session.info().controls, ui::shared_controls)},
       {"link", address},
       {"link_lacks", lacks}});
}

std::string state_of(App& app) {
  Session& session = app.session();
  const Settings& settings = session.settings();
  const Messages& messages = session.messages();
  const Display& display = session.display();
  const gl::Device* device = display.device_in_use();

  io::Json controls = io::Json::object();
  for (const ui::Exposed& control : ui::exposed_controls()) {
    controls[control.name.data()] = {{"box", {control.min.x, control.min.y, control.max.x, control.max.y}},
                                     {"visible", control.visible}};
  }
  io::Json demo = io::Json::object();
  session.demo().describe(demo);
  io::Json rows = io::Json::object();
  for (const Mode mode : all_modes) {
    if (const auto& row = app.costs().by_mode[static_cast<std::size_t>(mode)])
      rows[name_of(mode)] = {{"gpu_bytes", row->gpu_bytes}, {"drawn", row->drawn}};
  }
  io::Json choices = io::Json::array();
  for (const Choice& choice : messages.choices) choices.push_back(choice.caption);
  const FrameCost& cost = app.costs().last;
  return io::print_json_line({
      {"time", settings.clock.time_s},
      {"paused", settings.clock.paused},
      {"speed", settings.clock.speed},
      {"mode", name_of(settings.mode)},
      {"busy", session.busy() || session.comparer().pending()},
      {"error", messages.error},
      {"warnings", messages.warnings},
      {"missing", messages.missing},
      {"choices", choices},
      {"adapted", app.adaptation().given_up()},
      {"notice", messages.notice},
      {"shows_messages", messages.has_problems() || messages.notice_left_s > 0},
      {"size", {display.host().size().x, display.host().size().y}},
      {"pixel_ratio", display.host().pixel_ratio()},
      {"desktop_gl", device != nullptr && device->dialect() == gl::Dialect::core330},
      {"draw_calls", cost.draw_calls},
      {"triangles", cost.triangles},
      {"gpu_bytes", cost.gpu_bytes},
      {"gl_objects", device != nullptr ? device->counters().objects : 0},
      {"allocations", cost.allocations},
      {"pending_input", display.input.pending() || app.adaptation().timing_display()},
      {"tour", session.tour_step},
      {"comparison", session.comparer().table()},
      {"bench", app.benchmark.empty() ? io::Json() : io::Json::parse(app.benchmark)},
      {"modes", rows},
      {"demo", demo},
      {"controls", controls},
  });
}

}  // namespace zoetrope::app
