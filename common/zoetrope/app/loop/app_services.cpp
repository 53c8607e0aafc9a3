// What a demo and the panels ask of the loop: files, links and the clipboard.
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/loop/app.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

void App::receive(const Arrivals& arrivals) {
  quit_requested_ = quit_requested_ || arrivals.quit;
  if (arrivals.dropped) open_given(*arrivals.dropped, arrivals.dropped_at_pt * host_->pixel_ratio());
  if (arrivals.picked && on_picked_) {
    clear_error();
    std::exchange(on_picked_, {})(files_for(*arrivals.picked, false)->open());
  } else if (arrivals.picked) {
    open_given(*arrivals.picked);
  }
  if (arrivals.pasted && !overlay_.type(*arrivals.pasted)) demo_->paste(*arrivals.pasted);
}

void App::pick_files(std::function<void(const io::Inputs&)> then) {
  on_picked_ = std::move(then);
  const std::string extensions =
      fmt::format("{},.zip{}{}", info_.extensions, *info_.companions != 0 ? "," : "", info_.companions);
  if (host_->pick_files(extensions.c_str(), false)) return;
  overlay_.file_dialog().open(extensions, [this](const std::vector<std::string>& paths) {
    defer([this, paths] { receive({.picked = io::Inputs{std::make_shared<io::DiskFiles>(), paths}}); });
  });
}

void App::save(io::OutputFile file, std::function<void(bool)> saved) {
  if (host_->download(file.name, file.contents)) {
    if (saved) saved(false);
    return;
  }
  const std::string name = file.name;
  const auto write = [this, file = std::make_shared<io::OutputFile>(std::move(file)),
                      saved = std::move(saved)](const std::string& path) {
    disk_->check_unread(path, io::extension(file->name) == ".json");
    io::write_file(path, file->contents);
    notify("Saved " + path);
    if (saved) defer([saved] { saved(true); });
  };
  overlay_.file_dialog().save(name, write);
}

std::string App::link(std::string& lacks) const {
  if (tour_) return host_->link_to({}, {{"--tour", std::to_string(tour_->index() + 1)}});
  const Demo::Link needs = demo_->link();
  std::span<const std::string> inputs;
  if (shown_ && needs.needs_inputs) inputs = shown_->asked().paths;
  const bool lacks_inputs = !inputs.empty() && !shown_->linkable();
  if (lacks_inputs) lacks = io::file_name(inputs.front());
  if (lacks_inputs && inputs.size() > 1) lacks += " and the files given with it";
  if (needs.lacks != nullptr) lacks += (lacks.empty() ? "" : ", nor ") + std::string(needs.lacks);
  return host_->link_to(lacks_inputs ? inputs.first(0) : inputs, options_.changed(!lacks_inputs));
}

void App::copy_link() {
  std::string lacks;
  copy_to_clipboard(link(lacks));
  notify(fmt::format("Copied a {} these settings.{}", host_->is_page() ? "link to" : "command with",
                     lacks.empty() ? "" : " It does not hold " + lacks + "."));
}

void App::carry_out(ui::Request request) {
  const auto press = [&](Key key) { send({.kind = Event::Kind::key_down, .key = key}); };
  switch (request) {
    case ui::Request::none: break;
    case ui::Request::open_files: pick_files({}); break;
    case ui::Request::open_folder:
      on_picked_ = {};
      host_->pick_files("", true);
      break;
    case ui::Request::open_built_in: open({}); break;
    case ui::Request::screenshot: screenshot_requested_ = true; break;
    case ui::Request::stop_job: stop_job(); break;
    case ui::Request::remedy: apply_remedy(); break;
    case ui::Request::paste: request_paste(); break;
    case ui::Request::copy_link: copy_link(); break;
    case ui::Request::compare: wants_comparison_ = true; break;
    case ui::Request::close_comparison: stop_comparing(); break;
    case ui::Request::copy_comparison:
      if (comparison_) copy_to_clipboard(comparison_->markdown());
      notify("Copied the table.");
      break;
    case ui::Request::play_or_pause: press(key::space); break;
    case ui::Request::step_back: press(','); break;
    case ui::Request::step_forward: press('.'); break;
  }
}

}  // namespace zoetrope::app
