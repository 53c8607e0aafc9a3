// The loop itself. app_opening.cpp opens inputs, app_services.cpp has what a demo asks of the loop,
// app_adapting.cpp keeps a page at its display's rate, app_touring.cpp and app_comparing.cpp run the tour and
// Compare, and app_batch.cpp has the runs that nobody watches.
#include "zoetrope/app/loop/app.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/write.hpp"

namespace zoetrope::app {

std::span<const io::EmbeddedFile> shader_files();
const gl::LinkedShaders linked_shaders(shader_files());

const char* message_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "there is not enough memory for this"
                                                                : error.what();
}

App::Gpu::Gpu(const Settings& settings, const Host& host)
    : device({.minimum_limits = settings.minimum_limits}), timer(device) {
  if (host.has_screen()) return;
  offscreen.emplace(
      device,
      gl::TargetOptions{
          .width = settings.size.x, .height = settings.size.y, .depth = true, .samples = settings.samples});
  offscreen_bytes = device.counters().gpu_bytes;
}

App::App(const DemoInfo& info, DemoFactory make_demo)
    : info_(info), make_demo_(std::move(make_demo)), demo_(make_demo_(*this)) {
  settings_.samples = info.samples;
  settings_.declare(options_, info);
  options_.output("--screenshot OUT.png", "Write one frame", {.write = [this](const std::string& path) {
                    io::write_file(path, io::encode_png(screenshot()));
                  }});
  options_.output("--compare", "Time each mode on this scene, and print a Markdown table",
                  {.write = [this](const std::string&) { print_comparison(); }});
}

App::~App() {
  // These may hold GL objects and pointers into the demo, which go before the Shell does.
  job_ = {};
  deferred_.clear();
}

bool App::parse(std::span<const std::string> arguments) {
  if (!options_.parse(arguments, {fmt::format("zoetrope-{}", info_.name), info_.summary, info_.inputs}))
    return false;
  if (options_.given("--compare")) settings_.no_ui = true;
  if (settings_.bench_frames > 0) {
    settings_.no_ui = true;
    if (!options_.given("--msaa")) settings_.samples = 0;
  }
  const std::size_t own_outputs = int{options_.given("--screenshot")} + int{options_.given("--compare")};
  if (settings_.tour_step > 0 && options_.outputs().size() > own_outputs)
    throw UsageError("--tour shows its own scene, of which only --screenshot and --compare write anything");
  drawn_time_s_ = settings_.clock.time_s;
  steady_mode_ = settings_.mode;
  return true;
}

void App::attach(std::unique_ptr<Host> host, bool interactive) {
  host_ = std::move(host);
  interactive_ = interactive;
}

App::Gpu& App::gpu() {
  if (!gpu_) {
    gpu_ = std::make_unique<Gpu>(settings_, *host_);
    gpu_->device.shaders().on_reload_error = [this](const std::string& message) { report(message.c_str()); };
    if (!settings_.shader_folder.empty()) reload_shaders();
  }
  return *gpu_;
}

void App::release_gpu() {
  demo_->release_gpu();
  gpu_.reset();
}

bool App::frame() {
  const std::uint64_t allocations = allocation_count();
  const double real_delta_ms = frame_watch_.lap_ms();
  adapt(real_delta_ms);
  if (adapts() && pace_.timing_display()) return true;
  Arrivals arrivals;
  host_->poll(input_.queue(), arrivals);
  attempt([&] { receive(arrivals); });
  steer_tour(std::exchange(tour_request_, {}));

  // A job gets about half of the time, so that it is not starved where frames are slow.
  attempt([&] { job_.advance(std::clamp(real_delta_ms / 2, 12.0, 100.0)); });
  if (!busy()) end_opening();
  if (!settings_.shader_folder.empty() && shader_watch_.elapsed_ms() > 250)
    attempt([&] { reload_shaders(); });

  const glm::ivec2 size = host_->size();
  if (size.x <= 0 || size.y <= 0) return false;
  attempt([&] { follow_tour(); });
  compare();
  if (!comparing()) settings_.clock.advance(real_delta_ms / 1000);
  FrameCost cost = run_frame(real_delta_ms / 1000);
  host_->present();

  cost.frame_ms = static_cast<float>(real_delta_ms);
  cost.allocations = allocation_count() - allocations;
  record(cost);
  if (!busy()) steady_mode_ = settings_.mode;
  if (!busy() && std::exchange(wants_comparison_, false)) start_comparing();
  if (tour_ && host_->is_page() && tour_watch_.elapsed_ms() > 400) show_tour();
  if (std::exchange(state_requested_, false)) {
    std::puts(state().c_str());
    std::fflush(stdout);
  }
  return true;
}

Workload App::workload() const {
  Workload workload = demo_->workload();
  workload.key = fingerprint(workload.key, scenes_, host_->size().x, host_->size().y, load_);
  if (busy() || comparing()) workload.unmeasured = "";
  return workload;
}

void App::record(const FrameCost& cost) { costs_.record(settings_.mode, workload(), cost); }

void App::answer_input() {
  Arrivals arrivals;
  host_->poll(input_.queue(), arrivals);
  attempt([&] { receive(arrivals); });
  while (interactive_ && gpu_ && input_.pending()) {
    run_panels(0);
    run_deferred();
    attempt([&] { demo_->update(next_frame(0)); });
    overlay_.render();
    steer_tour(std::exchange(tour_request_, {}));
  }
}

void App::run_deferred() {
  for (const auto& action : std::exchange(deferred_, {})) {
    clear_error();
    acting_ = &action;
    attempt(action);
    acting_ = nullptr;
  }
}

FrameCost App::run_frame(double real_delta_s) {
  gpu();
  run_panels(real_delta_s);
  run_deferred();
  return draw_frame(real_delta_s, gpu_->painter.has_value());
}

void App::finish_drawing() { gpu().offscreen ? gpu_->offscreen->finish() : device().finish(); }

FrameCost App::draw_frame(double real_delta_s, bool with_panels) {
  gl::Device& device = this->device();
  const Frame frame = next_frame(real_delta_s);
  const gl::Pass pass(device, {.target = gpu_->offscreen ? &*gpu_->offscreen : nullptr,
                               .viewport = gl::Rect{0, 0, frame.size.x, frame.size.y},
                               .last = true});
  device.reset_frame_counters();
  gpu_->timer.begin();
  const Stopwatch cpu;
  attempt([&] {
    demo_->update(frame);
    demo_->draw(frame);
  });
  const auto cpu_ms = static_cast<float>(cpu.elapsed_ms());
  gpu_->timer.end();

  const gl::Counters counters = device.counters();
  const std::uint64_t own_bytes = gpu_->offscreen_bytes + (gpu_->painter ? gpu_->painter->gpu_bytes() : 0);
  if (with_panels && std::exchange(screenshot_requested_, false)) {
    attempt([&] {
      io::Image picture = device.read_pixels(device.viewport());
      for (io::Rgba& pixel : picture.pixels) pixel.a = 255;
      save({fmt::format("zoetrope-{}.png", info_.name), io::encode_png(picture)}, {});
    });
  }
  if (with_panels) {
    if (!settings_.no_ui) demo_->overlay();
    overlay_.render();
    gpu_->painter->paint();
  }
  return {.cpu_ms = cpu_ms,
          .gpu_ms = gpu_->timer.latest_ms(),
          .draw_calls = counters.draw_calls,
          .triangles = counters.triangles,
          .gpu_bytes = counters.gpu_bytes - own_bytes};
}

Frame App::next_frame(double real_delta_s) {
  const double time_s = settings_.clock.time_s;
  const glm::vec2 size = host_->size();
  const float ratio = host_->pixel_ratio();
  return {.time_s = time_s,
          .delta_s = time_s - std::exchange(drawn_time_s_, time_s),
          .real_delta_s = static_cast<float>(std::min(real_delta_s, Clock::longest_frame_s)),
          .size = size,
          .pixel_ratio = ratio,
          .free_min = {overlay_.covered_left() * ratio, 0},
          .free_max = {size.x, size.y - overlay_.covered_bottom() * ratio},
          .sheet_px = static_cast<int>(overlay_.sheet_height() * ratio),
          .load = load_};
}

void App::run_panels(double real_delta_s) {
  if (settings_.no_ui && !interactive_) return;
  if (!gpu_->painter) gpu_->painter.emplace(gpu_->device);
  gpu_->painter->prepare(host_->pixel_ratio());

  const Mode mode_before = settings_.mode;
  const ui::Wants wants =
      overlay_.begin_frame(input_.next_batch(host_->pixel_ratio()), *host_, static_cast<float>(real_delta_s));
  for (const Event& event : input_.take_batch(wants.pointer, wants.keys)) attempt([&] { send(event); });
  const ui::Request request =
      overlay_.lay_out({.info = info_,
                        .demo = *demo_,
                        .settings = settings_,
                        .costs = costs_,
                        .messages = messages_,
                        .job = job_,
                        .renderer = gpu_->device.renderer(),
                        .options = options_,
                        .adapted = adapted_,
                        .tour = tour_ ? &*tour_ : nullptr,
                        .tour_request = tour_request_,
                        .comparison = comparison_ ? &*comparison_ : nullptr,
                        .is_page = host_->is_page(),
                        .shows_own_files = shown_ && !shown_->asked().paths.empty(),
                        .can_stop = shown_ || (opening_ && !opening_->asked().paths.empty())});
  if (settings_.mode != mode_before) clear_error();
  attempt([&] { carry_out(request); });
}

void App::send(const Event& event) {
  // Undo and redo may repeat. Saving, opening, copying and pasting may not.
  if (event.repeated && event.modifiers.control && event.key != 'z' && event.key != 'y') return;
  if (event.kind == Event::Kind::key_down && run_first_key(event.key)) return;
  if (comparing() && event.kind != Event::Kind::release) return;  // Each mode must get the same scene.
  if (!demo_->on_event(event) && event.kind == Event::Kind::key_down) run_shortcut(event);
}

/// The keys that come before the demo's own. Returns whether this is one.
bool App::run_first_key(Key key) {
  using Kind = TourRequest::Kind;
  if (key == key::f9) {
    state_requested_ = true;
  } else if (key == key::escape && comparison_) {
    stop_comparing();
  } else if (key == key::escape && tour_) {
    tour_request_ = {Kind::leave};
  } else if (key == key::page_down && tour_ && tour_->index() + 1 < tour_->size()) {
    tour_request_ = {Kind::go, tour_->index() + 1.0};
  } else if (key == key::page_up && tour_ && tour_->index() > 0) {
    tour_request_ = {Kind::go, tour_->index() - 1.0};
  } else {
    return key == 'm' && tour_;  // There the step chooses the mode.
  }
  return true;
}

void App::run_shortcut(const Event& event) {
  if (event.modifiers.control || event.modifiers.alt) {
    if (event.modifiers.control && event.key == 'o') pick_files({});
    if (event.modifiers.control && event.key == 'v') request_paste();
    return;
  }
  switch (event.key) {
    case key::space: settings_.clock.paused = !settings_.clock.paused; break;
    case ',': settings_.clock.step(-demo_->timeline().step_back_s); break;
    case '.': settings_.clock.step(demo_->timeline().step_s); break;
    case 'h': settings_.no_ui = !settings_.no_ui; break;
    case 'p': screenshot_requested_ |= !event.repeated; break;
    case 'm':
      do {
        settings_.mode = all_modes[(static_cast<std::size_t>(settings_.mode) + 1) % std::size(all_modes)];
      } while (description_of(settings_.mode, info_) == nullptr);
      break;
    default: break;
  }
}

void App::reload_shaders() {
  shader_watch_.lap_ms();
  const io::DiskFiles disk;
  gl::ShaderLibrary& shaders = device().shaders();
  const unsigned revision = shaders.revision();
  for (const std::string& folder : disk.list(settings_.shader_folder)) {
    if (!disk.is_folder(folder)) continue;
    for (const std::string& path : disk.list(folder)) {
      const std::string kind = io::extension(path);
      if (kind != ".vert" && kind != ".frag" && kind != ".glsl") continue;
      shaders.set(io::join(io::file_name(folder), io::file_name(path)),
                  std::string(io::as_text(disk.read(path))));
    }
  }
  if (shaders.revision() != revision) clear_error();
}

}  // namespace zoetrope::app
