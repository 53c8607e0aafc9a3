#include "zoetrope/app/options/settings.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "zoetrope/app/demo.hpp"

namespace zoetrope::app {

const char* name_of(Mode mode) {
  return std::array{"plain", "classic", "tuned"}[static_cast<std::size_t>(mode)];
}

const char* description_of(Mode mode, const DemoInfo& info) {
  return std::array{info.plain, info.classic, info.tuned}[static_cast<std::size_t>(mode)];
}

void Settings::declare(Options& options, const DemoInfo& info) {
  constexpr double longest_side = 16384;
  const auto parse_size = [this](const std::string& text) {
    const std::vector<double> sides = Options::parse_numbers(text, 2, 'x');
    for (const double side : sides) {
      if (side < 1 || side > longest_side) throw UsageError("expected sides from 1 to 16384");
    }
    size = {sides[0], sides[1]};
    size_is_given = true;
  };
  const auto parse_tour_step = [this](const std::string& text) {
    const double step = text.empty() ? 1 : Options::parse_numbers(text, 1)[0];
    if (step < 1 || step > 99 || step != std::floor(step))
      throw UsageError("expected a step, counted from 1");
    tour_step = static_cast<int>(step);
  };

  if (!info.is_lesson) {
    options.choice("--mode MODE", mode, {info.plain != nullptr ? "plain" : "", "classic", "tuned"},
                   fmt::format("{}classic or tuned (the default)", info.plain != nullptr ? "plain, " : ""));
    options.number("--seed N", seed, 0, 0x7FFFFFFF, "The same seed and time give the same picture");
    options.flag("--no-ui", no_ui, "Hide the panels");
    options.custom("--tour [STEP]", "Start the tour, at its first step or at this one", parse_tour_step);
  }
  // Giving a time turns adaptation off, so a copied link has the time only while paused.
  options.number("--time SECONDS", clock.time_s, 0.0, 1e12, "Start at this time").linked_if([this] {
    return clock.paused;
  });
  options.flag("--paused", clock.paused, "Start with time stopped");
  options.number("--speed FACTOR", clock.speed, 0.05F, 4, "How fast time runs (default 1)")
      .shown_as({.label = "##Speed", .hint = "Speed", .format = "%.2f×", .logarithmic = true});
  options.custom("--size WxH", "Drawable size (default 1280x720)", parse_size);
  options.number("--msaa SAMPLES", samples, 0, 16,
                 fmt::format("Multisampling (default {}, and 0 with --bench)", info.samples));

  // These depend on the machine and not on the scene, so copied links leave them out.
  options.flag("--headless", headless, "Draw through EGL, with no display").unlinked();
  options
      .number("--bench FRAMES", bench_frames, 1, 1'000'000,
              "Time this many frames and print the costs as JSON")
      .unlinked();
  options.flag("--no-adapt", no_adapt, "On a page, keep the full load however slow the device is").unlinked();
  options.flag("--no-vsync", no_vsync, "Do not wait for the display").unlinked();
  options.flag("--desktop-gl", desktop_gl, "Use a desktop OpenGL 3.3 core context instead of ES 3.0")
      .unlinked();
  options.flag("--minimum-limits", minimum_limits, "Act as a GPU with the least that ES 3.0 allows")
      .unlinked();
  options
      .text("--watch-shaders DIR", shader_folder,
            "Read shaders from this folder, and again when they are saved")
      .unlinked();
}

}  // namespace zoetrope::app
