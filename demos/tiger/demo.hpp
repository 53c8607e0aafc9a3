// The demo: it opens a rig, shows it in the meadow, and shares input out between the editor and the camera.
#pragma once

#include "zoetrope/app/input/orbit_controls.hpp"
#include "zoetrope/app/ui/timeline.hpp"

#include "clip_inspector.hpp"
#include "part_inspector.hpp"
#include "posing.hpp"
#include "stage.hpp"
#include "steering.hpp"

namespace zoetrope::rig::demo {

class TigerDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit TigerDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  bool take_files(const io::Inputs& inputs, std::optional<glm::vec2> pixel) override;
  void follow_options(bool is_new_step) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void overlay() override;
  void release_gpu() override { stage_.release_gpu(); }
  bool on_event(const app::Event& event) override;
  void paste(const std::string& text) override { studio_->paste_pose(text); }
  Timeline timeline() const override { return {.span_s = 12, .held = studio_->holding()}; }
  std::string subject() const override { return studio_->rig().name; }
  app::Workload workload() const override;
  Link link() const override;
  void describe(io::Json& state) const override;

  bool may_use(const std::string& /*path*/) const override { return shows_kept_; }

 private:
  enum class BuiltIn { tiger, chick };
  enum class Diagram { none, pivot, chain, state };

  struct Settings {
    BuiltIn creature = BuiltIn::tiger;
    std::string clip;
    std::string state;
    std::string part;
    std::string export_clips;
    int frame = none;
    double clip_start_s = 0;
    PoseFormat pose_format = PoseFormat::json;
    Diagram diagram = Diagram::none;
    float turn_deg = 0;
    bool layers = true;
    bool no_grass = false;
    bool onion_skin = false;
    bool editor = false;
    bool steer = false;
    std::optional<glm::dvec2> goal_m;  ///< As the options gave it, until steering starts.
  };

  /// The file that is open, where it can change under us.
  struct Watch {
    std::shared_ptr<const io::FileSource> files;
    std::string path;
    std::int64_t modified = 0;
    float wait_s = 0;
  };

  // In options.cpp.
  void declare_options();
  void apply_options(Studio& studio) const;
  void mirror_options();
  void write_gltf(const std::string& path);

  // In opening.cpp.
  Source built_in(BuiltIn creature);
  void open_source(Source source, bool is_of_address = false);
  bool return_to(Place place, const Source& of_address, bool is_asked_for);
  void open_kept(Start start);
  void open_new(int legs);
  void mention_drafts();
  void watch_storage();
  Source read_source(const io::FileSource& files, const std::string& path);
  void watch_file(float real_delta_s);

  void show(Start start);
  void frame_creature();
  void aim_camera();
  void steer();
  void vary_posture();
  void follow_pointer(float real_delta_s);
  bool on_key(const app::Event& event);
  void ask_for(int state);
  void toggle_editor();

  // In panel.cpp.
  void animation_panel();
  void state_buttons();
  void pose_panel();
  void file_panel();
  void play_buttons();
  void drafts_panel();
  void inspection_panel();
  void editor_panel();
  void editor_windows();

  // In keys_panel.cpp.
  void keys_panel();

  app::Shell& shell_;
  Settings settings_;
  Drafts drafts_;
  std::optional<Start> kept_;                  ///< On its way through Shell::open.
  bool shows_kept_ = false;                    ///< It came through there, by a name and not from a file.
  std::weak_ptr<const io::FileSource> files_;  ///< That the creature came from.
  bool has_begun_ = false;
  bool was_refused_ = false;  ///< A draft, in the last frame.
  bool wants_save_ = false;
  std::string discarding_;  ///< The draft whose Discard has been pressed once.
  std::unique_ptr<Studio> studio_;
  Stage stage_;
  Posing posing_;
  PartInspector part_inspector_;
  ClipInspector clip_inspector_;
  std::optional<Steering> steering_;
  std::optional<Watch> watch_;
  app::ui::Timeline timeline_;

  app::OrbitControls camera_;
  app::Frame frame_;
  scene::View view_;
  float scale_ = 1;  ///< Metres in one of the rig's units.
  float clearance_m_ = 0;
  glm::mat4 placement_{1};
  Sight sight_;
  Posture posture_;

  // What the editor's windows cover at the right and the bottom, in points, and what the camera has made room
  // for.
  glm::vec2 covered_{};
  glm::vec2 avoided_{};
  bool panel_drawn_ = false;
  bool editor_shown_ = false;
  bool was_holding_ = false;

  glm::vec2 pointer_px_{};
  float interest_s_ = 0;  ///< How much longer the pointer is worth watching.
  glm::vec2 gaze_deg_{};
};

}  // namespace zoetrope::rig::demo
