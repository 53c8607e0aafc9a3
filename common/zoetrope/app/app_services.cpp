// What a demo and the panels ask of the loop: jobs, messages, files and storage.
#include <cstdio>
#include <utility>

#include "zoetrope/app/app.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

void App::start_any_job(std::string label, std::unique_ptr<io::Task> task, std::function<void()> done) {
  job_ = {std::move(label), std::move(task), std::move(done)};
}

void App::report(const char* error) {
  if (messages_.error == error) return;
  messages_.error = error;
  std::fprintf(stderr, "zoetrope-%s: %s\n", info_.name, error);
}

void App::notify(std::string message) {
  constexpr float shown_s = 5;
  std::fprintf(stderr, "%s\n", message.c_str());
  messages_.notice = std::move(message);
  messages_.notice_left_s = shown_s;
}

void App::warn(const io::Warnings& warnings) {
  for (const std::string& warning : warnings) {
    if (std::find(messages_.warnings.begin(), messages_.warnings.end(), warning) != messages_.warnings.end())
      continue;
    std::fprintf(stderr, "warning: %s\n", warning.c_str());
    messages_.warnings.push_back(warning);
  }
}

void App::open(const io::Inputs& inputs) {
  messages_ = {};
  costs_.by_mode = {};
  demo_->open(inputs);
}

void App::receive(const Arrivals& arrivals) {
  quit_requested_ = quit_requested_ || arrivals.quit;
  if (arrivals.dropped) open(*arrivals.dropped);
  if (arrivals.picked && on_picked_) {
    std::exchange(on_picked_, {})(*arrivals.picked);
  } else if (arrivals.picked) {
    open(*arrivals.picked);
  }
  if (arrivals.pasted && !overlay_.type(*arrivals.pasted)) demo_->paste(*arrivals.pasted);
}

void App::pick_files(std::function<void(const io::Inputs&)> then) {
  on_picked_ = std::move(then);
  if (host_->pick_files(info_.extensions, false)) return;
  overlay_.file_dialog().open(info_.extensions, [this](const std::vector<std::string>& paths) {
    defer([this, paths] { receive({.picked = io::Inputs{std::make_shared<io::DiskFiles>(), paths}}); });
  });
}

void App::save(std::string file_name, io::Bytes contents, std::function<void()> saved) {
  if (host_->download(file_name, contents)) {
    if (saved) saved();
    return;
  }
  const auto write = [this, contents = std::make_shared<io::Bytes>(std::move(contents)),
                      saved = std::move(saved)](const std::string& path) {
    io::write_file(path, *contents);
    notify("Saved " + path);
    if (saved) defer(saved);
  };
  overlay_.file_dialog().save(file_name, write);
}

void App::remember(const std::string& key, const std::string& text) {
  if (interactive_) host_->remember(key, text);
}

std::optional<std::string> App::recall(const std::string& key) {
  return interactive_ ? host_->recall(key) : std::nullopt;
}

void App::carry_out(ui::Request request) {
  switch (request) {
    case ui::Request::none: break;
    case ui::Request::open_files: pick_files({}); break;
    case ui::Request::open_folder:
      on_picked_ = {};
      host_->pick_files(info_.extensions, true);
      break;
    case ui::Request::screenshot: screenshot_requested_ = true; break;
    case ui::Request::cancel_job: job_ = {}; break;
    case ui::Request::paste: request_paste(); break;
    case ui::Request::copy_link:
      copy_to_clipboard(host_->link_to(options_.changed()));
      notify(host_->is_page() ? "Copied a link to these settings" : "Copied a command with these settings");
      break;
  }
}

}  // namespace zoetrope::app
