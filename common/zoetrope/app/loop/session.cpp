#include "zoetrope/app/loop/session.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/io/files/path.hpp"

namespace zoetrope::app {

const char* message_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "there is not enough memory for this"
                                                                : error.what();
}

Session::Session(const DemoInfo& info, const DemoFactory& make_demo, Display& display,
                 const Settings& settings)
    : info_(info), display_(display) {
  settings_ = settings;
  demo_ = make_demo(*this);
  settings_.declare(options_, info);
}

Session::~Session() {
  // These may hold GL objects and pointers into the demo, which goes before the Shell does.
  job_ = {};
  deferred_.clear();
  messages_ = {};
}

void Session::report(const char* error) {
  if (messages_.error == error) return;
  clear_error();
  messages_.error = error;
  std::fprintf(stderr, "%s: %s\n", info_.program_name().c_str(), error);
}

void Session::clear_error() {
  messages_.error.clear();
  if (messages_.missing.empty()) messages_.choices.clear();
}

void Session::open_first(const io::Inputs& inputs, bool required, bool linkable) {
  if (!options_.ignored().empty())
    notify(io::Error("Ignored in the address", fmt::to_string(fmt::join(options_.ignored(), "; "))).what());
  forget_leap();
  steady_mode_ = settings_.mode;
  attempt([&] { opener_.open_first(inputs, required, linkable); });
}

void Session::stop_job() {
  comparer_.stop();
  cancel_job();
  settings_.mode = steady_mode_;
  opener_.stop();
}

void Session::try_again_with(const std::string& option, const std::string& value) {
  options_.give(option, value);
  if (retry_) defer(retry_);
}

void Session::advance_job(double budget_ms) {
  attempt([&] { job_.advance(budget_ms); });
  attempt([&] { opener_.follow(); });
}

void Session::run_deferred() {
  for (const auto& action : std::exchange(deferred_, {})) {
    clear_error();
    acting_ = &action;
    attempt(action);
    acting_ = nullptr;
  }
}

Frame Session::next_frame(double real_delta_s) {
  Frame frame = display_.frame();
  frame.time_s = settings_.clock.time_s;
  frame.delta_s = frame.time_s - std::exchange(drawn_time_s_, frame.time_s);
  frame.real_delta_s = static_cast<float>(std::min(real_delta_s, Clock::longest_frame_s));
  return frame;
}

FrameCost Session::draw(double real_delta_s, bool with_panels) {
  const Frame frame = next_frame(real_delta_s);
  const auto scene = [&] {
    attempt([&] {
      demo_->update(frame);
      demo_->draw(frame);
    });
  };
  return display_.draw(scene, [&] {
    if (!with_panels) return;
    if (!busy()) steady_mode_ = settings_.mode;
    if (std::exchange(wants_screenshot_, false)) attempt([&] { save_screenshot(); });
    if (!settings_.no_ui) demo_->overlay();
    display_.paint_panels();
  });
}

void Session::save_screenshot() {
  io::Image picture = device().read_pixels(device().viewport());
  for (io::Rgba& pixel : picture.pixels) pixel.a = 255;
  save({fmt::format("zoetrope-{}.png", info_.name), io::encode_png(picture)}, {});
}

Workload Session::workload() const {
  Workload workload = demo_->workload();
  workload.key = fingerprint(workload.key, opener_.scenes(), display_.host().size().x,
                             display_.host().size().y, display_.load, tour_step);
  if (busy() || comparer_.running()) workload.unmeasured = "";
  return workload;
}

Session::Link Session::link() const {
  const Host& host = display_.host();
  if (tour_step > 0) return {host.link_to({}, {{"--tour", std::to_string(tour_step)}})};
  const Demo::Link needs = demo_->link();
  std::span<const std::string> inputs;
  const InputFiles* shown = opener_.shown();
  if (shown != nullptr && needs.needs_inputs) inputs = shown->asked().paths;
  const bool lacks_inputs = !inputs.empty() && !shown->linkable();
  std::string lacks;
  if (lacks_inputs) lacks = io::file_name(inputs.front());
  if (lacks_inputs && inputs.size() > 1) lacks += " and the files given with it";
  if (needs.lacks != nullptr) lacks += (lacks.empty() ? "" : ", nor ") + std::string(needs.lacks);
  return {host.link_to(lacks_inputs ? inputs.first(0) : inputs, options_.changed(!lacks_inputs)), lacks};
}

void Session::pick_files(std::function<void(const io::Inputs&)> then) {
  if (!then) return show_picker({});
  show_picker([this, then = std::move(then)](const io::Inputs& inputs) { opener_.open_for(inputs, then); });
}

void Session::show_picker(std::function<void(const io::Inputs&)> then) {
  on_picked_ = std::move(then);
  const std::string extensions =
      fmt::format("{},.zip{}{}", info_.extensions, *info_.companions != 0 ? "," : "", info_.companions);
  if (display_.host().pick_files(extensions.c_str(), false)) return;
  display_.overlay().file_dialog().open(extensions, [this](const std::vector<std::string>& paths) {
    picked = io::Inputs{std::make_shared<io::DiskFiles>(), paths};
  });
}

void Session::pick_folder() {
  on_picked_ = {};
  display_.host().pick_files("", true);
}

bool Session::answer_picking(const io::Inputs& inputs) {
  if (!on_picked_) return false;
  clear_error();
  std::exchange(on_picked_, {})(inputs);
  return true;
}

void Session::save(io::OutputFile file, std::function<void(bool)> saved) {
  if (display_.host().download(file.name, file.contents)) {
    if (saved) saved(false);
    return;
  }
  const std::string name = file.name;
  const auto write = [this, file = std::make_shared<io::OutputFile>(std::move(file)),
                      saved = std::move(saved)](const std::string& path) {
    display_.disk->check_unread(path, io::extension(file->name) == ".json");
    io::write_file(path, file->contents);
    notify("Saved " + path);
    if (saved) defer([saved] { saved(true); });
  };
  display_.overlay().file_dialog().save(name, write);
}

}  // namespace zoetrope::app
