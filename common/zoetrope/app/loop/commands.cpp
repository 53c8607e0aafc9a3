#include "zoetrope/app/loop/commands.hpp"

#include <utility>

#include <fmt/format.h>

namespace zoetrope::app {

namespace {

void run_shortcut(Session& session, const Event& event) {
  Settings& settings = session.settings();
  if (event.modifiers.control || event.modifiers.alt) {
    if (event.modifiers.control && event.key == 'o') session.pick_files({});
    if (event.modifiers.control && event.key == 'v') session.request_paste();
    return;
  }
  switch (event.key) {
    case key::space: settings.clock.paused = !settings.clock.paused; break;
    case ',': settings.clock.step(-session.demo().timeline().step_back_s); break;
    case '.': settings.clock.step(session.demo().timeline().step_s); break;
    case 'h': settings.no_ui = !settings.no_ui; break;
    case 'p':
      if (!event.repeated) session.ask_for_screenshot();
      break;
    case 'm':
      do {
        settings.mode = all_modes[(static_cast<std::size_t>(settings.mode) + 1) % std::size(all_modes)];
      } while (description_of(settings.mode, session.info()) == nullptr);
      break;
    default: break;
  }
}

void copy_link(Session& session) {
  const auto [address, lacks] = session.link();
  session.copy_to_clipboard(address);
  session.notify(fmt::format("Copied a {} these settings.{}",
                             session.display().host().is_page() ? "link to" : "command with",
                             lacks.empty() ? "" : " It does not hold " + lacks + "."));
}

}  // namespace

void send(Session& session, const Event& event) {
  // Undo and redo may repeat. Saving, opening, copying and pasting may not.
  if (event.repeated && event.modifiers.control && event.key != 'z' && event.key != 'y') return;
  if (session.comparer().running() && event.kind != Event::Kind::release)
    return;  // Each mode must get the same scene.
  if (!session.demo().on_event(event) && event.kind == Event::Kind::key_down) run_shortcut(session, event);
}

void carry_out(Session& session, ui::Request request) {
  const auto press = [&](Key key) { send(session, {.kind = Event::Kind::key_down, .key = key}); };
  switch (request) {
    case ui::Request::none: break;
    case ui::Request::open_files: session.pick_files({}); break;
    case ui::Request::open_folder: session.pick_folder(); break;
    case ui::Request::open_built_in: session.open({}); break;
    case ui::Request::screenshot: session.ask_for_screenshot(); break;
    case ui::Request::stop_job: session.stop_job(); break;
    case ui::Request::choice: session.defer(std::exchange(session.messages().chosen, {})); break;
    case ui::Request::paste: session.request_paste(); break;
    case ui::Request::copy_link: copy_link(session); break;
    case ui::Request::compare: session.comparer().ask(); break;
    case ui::Request::close_comparison: session.comparer().stop(); break;
    case ui::Request::copy_comparison:
      session.copy_to_clipboard(session.comparer().table());
      session.notify("Copied the table.");
      break;
    case ui::Request::play_or_pause: press(key::space); break;
    case ui::Request::step_back: press(','); break;
    case ui::Request::step_forward: press('.'); break;
  }
}

}  // namespace zoetrope::app
