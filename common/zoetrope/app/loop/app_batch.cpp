// Runs that nobody watches, and the reports that scripts read: outputs, the benchmark and the state.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include <fmt/format.h>

#include "zoetrope/app/loop/allocations.hpp"
#include "zoetrope/app/loop/app.hpp"
#include "zoetrope/app/ui/widgets.hpp"
#include "zoetrope/io/text/json.hpp"

namespace zoetrope::app {
namespace {

template <class Value>
double percentile(const std::vector<FrameCost>& frames, double fraction, Value value) {
  std::vector<double> values(frames.size());
  std::transform(frames.begin(), frames.end(), values.begin(),
                 [&](const FrameCost& frame) { return static_cast<double>(std::invoke(value, frame)); });
  std::sort(values.begin(), values.end());
  return std::round(values[std::lround(fraction * static_cast<double>(values.size() - 1))] * 1000) / 1000;
}

void throw_gl_error(gl::Device& device) {
  if (const char* error = device.take_error()) throw io::Error("OpenGL", error);
}

}  // namespace

void App::finish_jobs() {
  constexpr double between_reports_ms = 1000;
  for (job_.advance(between_reports_ms); busy(); job_.advance(between_reports_ms)) {
    std::fprintf(stderr, "%s: %.0f%%\n", job_.label.c_str(), job_.task->progress() * 100);
  }
}

void App::run_batch(const io::Inputs& inputs) {
  const auto outputs = options_.outputs();  // A copy, since the tour has options of its own.
  for (const auto& [output, path] : outputs) disk_->expect(output, path);
  const Stopwatch load;
  open_or_throw(inputs);
  // An update may start the job that the chosen mode needs.
  do {
    attempt([&] { finish_jobs(); });
    end_opening();
    demo_->update(next_frame(0));
  } while (busy());
  const double load_ms = load.elapsed_ms();

  for (const auto& [output, path] : outputs) {
    output.write(path);
    finish_jobs();
  }
  if (settings_.bench_frames > 0) {
    run_benchmark(load_ms);
  } else if (outputs.empty()) {
    run_frame(0);
  }
  throw_gl_error(device());
}

io::Image App::screenshot() {
  // ImGui takes a few frames to size its windows.
  for (int frames = settings_.no_ui ? 1 : 4; frames > 0; --frames) {
    record(run_frame(0));
    finish_jobs();
  }
  throw_gl_error(device());
  return gpu_->offscreen->read();
}

void App::run_benchmark(double load_ms) {
  constexpr int warm_up_frames = 3;
  constexpr double step_s = 1.0 / 60;
  std::vector<FrameCost> frames;
  frames.reserve(settings_.bench_frames);
  double allocations = 0;
  for (int i = -warm_up_frames; i < settings_.bench_frames; ++i) {
    const std::uint64_t allocations_before = allocation_count();
    const Stopwatch watch;
    settings_.clock.advance(step_s);
    FrameCost cost = run_frame(step_s);
    finish_drawing();
    cost.frame_ms = static_cast<float>(watch.elapsed_ms());
    cost.gpu_ms = gpu_->timer.latest_ms();
    if (i < 0) continue;
    allocations += static_cast<double>(allocation_count() - allocations_before);
    frames.push_back(cost);
  }

  const auto median = [&](auto value) { return percentile(frames, 0.5, value); };
  const auto gpu_ms = [](const FrameCost& frame) { return frame.gpu_ms.value_or(0); };
  benchmark_ = io::print_json_line({
      {"renderer", device().renderer()},
      {"frame_ms", median(&FrameCost::frame_ms)},
      {"frame_p95_ms", percentile(frames, 0.95, &FrameCost::frame_ms)},
      {"frame_max_ms", percentile(frames, 1, &FrameCost::frame_ms)},
      {"cpu_ms", median(&FrameCost::cpu_ms)},
      {"gpu_ms", frames.back().gpu_ms ? io::Json(median(gpu_ms)) : io::Json()},
      {"load_ms", std::round(load_ms * 10) / 10},
      {"draw_calls", std::llround(median(&FrameCost::draw_calls))},
      {"triangles", std::llround(median(&FrameCost::triangles))},
      {"gpu_bytes", frames.back().gpu_bytes},
      {"allocations", allocations / static_cast<double>(frames.size())},
  });
  std::puts(benchmark_.c_str());
}

std::string App::about() const {
  io::Json modes = io::Json::object();
  for (const Mode mode : all_modes) {
    if (const char* description = description_of(mode, info_)) modes[name_of(mode)] = description;
  }
  std::string lacks;
  const std::string address = link(lacks);
  return io::print_json_line({{"how_it_works", info_.how_it_works},
                              {"modes", modes},
                              {"controls", fmt::format("{}\n{}", info_.controls, ui::shared_controls)},
                              {"link", address},
                              {"link_lacks", lacks}});
}

std::string App::state() const {
  io::Json controls = io::Json::object();
  for (const ui::Exposed& control : ui::exposed_controls()) {
    controls[control.name.data()] = {{"box", {control.min.x, control.min.y, control.max.x, control.max.y}},
                                     {"visible", control.visible}};
  }
  io::Json demo = io::Json::object();
  demo_->describe(demo);
  io::Json rows = io::Json::object();
  for (const Mode mode : all_modes) {
    if (const auto& row = costs_.by_mode[static_cast<std::size_t>(mode)])
      rows[name_of(mode)] = {{"gpu_bytes", row->gpu_bytes}, {"drawn", row->drawn}};
  }
  const FrameCost& cost = costs_.last;
  return io::print_json_line({
      {"time", settings_.clock.time_s},
      {"paused", settings_.clock.paused},
      {"speed", settings_.clock.speed},
      {"mode", name_of(settings_.mode)},
      {"busy", busy() || wants_comparison_ || comparing()},
      {"error", messages_.error},
      {"warnings", messages_.warnings},
      {"remedy", messages_.remedy},
      {"adapted", adapted_},
      {"notice", messages_.notice},
      {"size", {host_->size().x, host_->size().y}},
      {"pixel_ratio", host_->pixel_ratio()},
      {"desktop_gl", gpu_ && gpu_->device.dialect() == gl::Dialect::core330},
      {"draw_calls", cost.draw_calls},
      {"triangles", cost.triangles},
      {"gpu_bytes", cost.gpu_bytes},
      {"gl_objects", gpu_ ? gpu_->device.counters().objects : 0},
      {"allocations", cost.allocations},
      {"pending_input", input_.pending() || (adapts() && pace_.timing_display())},
      {"tour", tour_ ? tour_->index() + 1 : 0},
      {"comparison", comparison_table()},
      {"bench", benchmark_.empty() ? io::Json() : io::Json::parse(benchmark_)},
      {"modes", rows},
      {"demo", demo},
      {"controls", controls},
  });
}

}  // namespace zoetrope::app
