// The options that every demo has.
#pragma once

#include "zoetrope/app/loop/clock.hpp"
#include "zoetrope/app/options/options.hpp"

namespace zoetrope::app {

struct DemoInfo;

enum class Mode { plain, classic, tuned };

struct Settings {
  Mode mode = Mode::tuned;
  Clock clock;
  int seed = 1;
  glm::ivec2 size{1280, 720};
  bool size_is_given = false;
  int samples = 0;
  int tour_step = 0;  ///< Counted from 1; 0 for no tour.
  bool headless = false;
  bool no_ui = false;
  bool no_adapt = false;
  bool no_vsync = false;
  bool desktop_gl = false;
  bool minimum_limits = false;
  int bench_frames = 0;
  std::string shader_folder;

  void declare(Options& options, const DemoInfo& info);
};

const char* name_of(Mode mode);

/// Null if the demo lacks the mode.
const char* description_of(Mode mode, const DemoInfo& info);

inline constexpr Mode all_modes[] = {Mode::plain, Mode::classic, Mode::tuned};

}  // namespace zoetrope::app
