#include "zoetrope/app/loop/batch.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "zoetrope/app/loop/allocations.hpp"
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

void finish_jobs(Session& session) {
  constexpr double between_reports_ms = 1000;
  for (session.advance_job(between_reports_ms); session.busy(); session.advance_job(between_reports_ms))
    std::fprintf(stderr, "%s: %.0f%%\n", session.job().label.c_str(), session.job().task->progress() * 100);
}

io::Image screenshot(App& app) {
  Session& session = app.session();
  // ImGui takes a few frames to size its windows.
  for (int frames = session.settings().no_ui ? 1 : 4; frames > 0; --frames) {
    app.record(app.run_frame(0));
    finish_jobs(session);
  }
  throw_gl_error(session.device());
  return session.display().read_offscreen();
}

void print_comparison(App& app) {
  Comparer& comparer = app.session().comparer();
  app.run_frame(0);
  finish_jobs(app.session());
  comparer.ask();
  comparer.start_if_asked();
  while (comparer.running()) {
    comparer.advance();
    finish_jobs(app.session());
  }
  std::fputs(comparer.table().c_str(), stdout);
}

/// As one line of JSON.
std::string run_benchmark(App& app, double load_ms) {
  Session& session = app.session();
  constexpr int warm_up_frames = 3;
  constexpr double step_s = 1.0 / 60;
  std::vector<FrameCost> frames;
  frames.reserve(session.settings().bench_frames);
  double allocations = 0;
  for (int i = -warm_up_frames; i < session.settings().bench_frames; ++i) {
    const std::uint64_t allocations_before = allocation_count();
    const Stopwatch watch;
    session.settings().clock.advance(step_s);
    FrameCost cost = app.run_frame(step_s);
    session.display().finish_drawing();
    cost.frame_ms = static_cast<float>(watch.elapsed_ms());
    cost.gpu_ms = session.display().gpu_ms();
    if (i < 0) continue;
    allocations += static_cast<double>(allocation_count() - allocations_before);
    frames.push_back(cost);
  }

  const auto median = [&](auto value) { return percentile(frames, 0.5, value); };
  const auto gpu_ms = [](const FrameCost& frame) { return frame.gpu_ms.value_or(0); };
  return io::print_json_line({
      {"renderer", session.device().renderer()},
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
}

}  // namespace

void declare_batch_outputs(App& app, Options& options) {
  options.output("--screenshot OUT.png", "Write one frame", {.write = [&app](const std::string& path) {
                   io::write_file(path, io::encode_png(screenshot(app)));
                 }});
  if (app.session().info().is_lesson) return;
  options.output("--compare", "Time each mode on this scene, and print a Markdown table",
                 {.write = [&app](const std::string&) { print_comparison(app); }});
}

void run_batch(App& app, const io::Inputs& inputs) {
  const auto& outputs = app.options().outputs();
  for (const auto& [output, path] : outputs) app.session().display().disk->expect(output, path);
  const Stopwatch load;
  app.open_first(inputs, true);
  Session& session = app.session();
  // An update may start the job that the chosen mode needs.
  do {
    finish_jobs(session);
    session.demo().update(session.next_frame(0));
  } while (session.busy());
  const double load_ms = load.elapsed_ms();

  for (const auto& [output, path] : outputs) {
    output.write(path);
    finish_jobs(session);
  }
  if (session.settings().bench_frames > 0) {
    app.benchmark = run_benchmark(app, load_ms);
    std::puts(app.benchmark.c_str());
  } else if (outputs.empty()) {
    app.run_frame(0);
  }
  throw_gl_error(session.device());
}

}  // namespace zoetrope::app
