// The shared panels: the side panel round the demo's own controls, the transport bar, messages and progress.
#pragma once

#include <span>

#include "zoetrope/app/hosts/host.hpp"
#include "zoetrope/app/loop/comparison.hpp"
#include "zoetrope/app/loop/job.hpp"
#include "zoetrope/app/loop/messages.hpp"
#include "zoetrope/app/tour/tour.hpp"
#include "zoetrope/app/ui/file_dialog.hpp"
#include "zoetrope/app/ui/painter.hpp"

namespace zoetrope::app::ui {

/// The controls of every demo, as in DemoInfo.
inline constexpr std::string_view shared_controls =
    "Space\tPause\n"
    ", and .\tStep back and forward\n"
    "M\tNext mode\n"
    "N\tGive the keys to the next panel\n"
    "Arrows, Space, Escape\tIn a panel: move, choose, leave\n"
    "Page Down, Page Up, Escape\tIn the tour: next, back, leave\n"
    "H\tHide the panels\n"
    "P\tScreenshot\n"
    "Ctrl+click a slider\tType a value";

/// What the panels show and change.
struct Subject {
  const DemoInfo& info;
  Demo& demo;
  Settings& settings;
  const Costs& costs;
  Messages& messages;
  const Job& job;
  std::string_view renderer;
  const Options& options;
  std::string_view adapted;    ///< What is given up for speed.
  const Tour* tour = nullptr;  ///< While it runs, its card takes the panels' place.
  TourRequest& tour_request;
  const Comparison* comparison = nullptr;
  bool is_page = false;
  bool shows_own_files = false;
  bool can_stop = false;  ///< Stopping the job would leave something to look at.
};

/// What the user asked of the loop.
enum class Request {
  none,
  open_files,
  open_folder,
  open_built_in,
  screenshot,
  copy_link,
  compare,
  copy_comparison,
  close_comparison,
  paste,
  stop_job,
  choice,
  play_or_pause,
  step_back,
  step_forward
};

struct Wants {
  bool pointer = false;
  bool keys = false;
};

/// Owns the ImGui context.
class Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  Wants begin_frame(std::span<const RawInput> input, Host& host, float real_delta_s);
  Request lay_out(const Subject& subject);

  /// Ends the frame, for the Painter. Until then a demo may add to the background draw list.
  void render();

  /// Types into the active text field. Returns false if there is none.
  bool type(const std::string& words);

  FileDialog& file_dialog() { return file_dialog_; }

  /// In points.
  float covered_left() const { return covered_.x; }
  float covered_bottom() const { return covered_.y; }
  float sheet_height() const { return sheet_height_; }

 private:
  void steer_keyboard(const RawInput& input);
  bool acts_as_mouse(const RawInput& finger);

  FileDialog file_dialog_;
  std::optional<bool> folded_;  ///< Unset until the display's width decides.
  std::optional<long long> finger_;
  bool finger_lifted_ = false;
  bool by_finger_ = false;
  std::string pasted_;
  glm::vec2 covered_{};
  float sheet_height_ = 0;
  double scrub_start_s_ = 0;
  int keyboard_stop_ = -1;  ///< The window that has the keys; -1 while the demo has them.
  bool paste_requested_ = false;
};

}  // namespace zoetrope::app::ui
