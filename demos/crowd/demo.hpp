// The crowd demo's state and flow. Its panels, options, camera, selection and diagrams have files of their
// own.
#pragma once

#include "zoetrope/app/files/starter.hpp"
#include "zoetrope/app/input/orbit_controls.hpp"
#include "zoetrope/vat/bake_files.hpp"

#include "errands.hpp"
#include "inspector.hpp"
#include "stage.hpp"

namespace zoetrope::crowd {

class CrowdDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit CrowdDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void follow_options(bool is_new_step) override;
  bool on_event(const app::Event& event) override;
  void panel() override;
  void overlay() override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void release_gpu() override;
  app::Workload workload() const override;
  Link link() const override;
  void describe(io::Json& state) const override;

 private:
  static constexpr int most_characters = 1'000'000;
  static constexpr float usual_max_offset = 2;

  enum class Scene { bats, tigers, opened };
  enum class Diagram { none, skeleton, texture, vertex };

  /// `unless_moved` leaves a camera that the user has moved, and `as_asked` heeds --orbit and --target.
  enum class Reframe { no, unless_moved, yes, as_asked };

  /// All that decides who stands where; a change makes a new director.
  struct Lineup {
    int count = 300;
    int clip = -1;  ///< -1 lets them choose.
    bool pair = false;
    bool backdrop = true;

    bool operator==(const Lineup&) const = default;
  };

  void declare_scene_options();
  void declare_bake_options();

  Recipe asked_recipe() const;
  void adopt_new(std::unique_ptr<BakedModel> baked, Scene scene);
  void adopt(std::unique_ptr<BakedModel> baked);
  void choose_clip(int clip);

  /// By the recipe in the panel.
  void bake_again(std::function<void()> then = {});
  void save_bake(vat::Storage storage);
  void write_and_save(const std::shared_ptr<const BakedModel>& baked);
  void save_project(const app::Starter& starter);
  void measure_storages();
  void attach_picked(const io::Inputs& inputs);
  void bake_classic();
  void line_up(const Lineup& lineup);
  scene::Orbit overview(const app::Frame& frame) const;
  void frame_camera(const app::Frame& frame);
  scene::Orbit close_up(const app::Frame& frame) const;
  scene::Orbit placed_orbit(scene::Orbit orbit) const;
  anim::Box placed_bounds() const;
  scene::View view(const app::Frame& frame, const scene::Orbit& unplaced) const;
  std::span<const vat::Character> characters() const { return director_->characters().first(drawn_); }
  void draw_characters(const scene::Frame& frame);
  bool flying() const { return scene_ == Scene::bats && !lined_up_.pair; }
  bool stampedes(const Lineup& lineup) const;
  int usual_count() const;

  /// The mode that can be shown now: a bake that was opened, or is still baking, has only tuned.
  app::Mode mode() const;
  Lineup wanted_lineup() const;
  vat::Playback watched_playback() const;
  Renderers& renderers();

  io::Bytes export_pose();
  std::unique_ptr<vat::BakeWriter> bake_writer(const BakedModel& baked) const;
  void suggest_bones(const BakedModel& baked, const char* how);

  void watch_for_click(const app::Event& event);
  void click(glm::vec2 pixel);
  /// On the upright line through the middle of its box, from 0 at the bottom to 1 at the top.
  glm::vec3 point_on(std::size_t character, float height_share) const;
  void selection_controls();
  void draw_selection(std::size_t character) const;

  void crowd_section();
  void meshes_section();
  void speed_section();
  void texture_section();
  void baking_section();
  void clips_table();

  bool diagram_has_texture() const;
  /// The frame, less the room that a diagram's texture takes at the bottom.
  app::Frame above_diagram(app::Frame frame) const;
  void draw_pair_labels() const;
  void draw_skeleton();
  void draw_texture() const;
  void trace_vertex(glm::vec2 corner, glm::vec2 size) const;

  app::Shell& shell_;

  // What the options and the panel set.
  Scene scene_ = Scene::bats;
  Scene built_in_ = Scene::bats;  ///< What opens without an input.
  Lineup lineup_;
  std::string clip_name_;
  Recipe recipe_;
  std::string prop_joint_;
  float max_offset_ = usual_max_offset;
  vat::BakeFormat bake_format_ = vat::BakeFormat::zoetrope;
  vat::CrowdOptions tuning_;
  bool wants_overview_ = false;
  bool frozen_ = false;
  Diagram diagram_ = Diagram::none;
  int traced_vertex_ = 0;
  app::OrbitControls camera_;

  std::shared_ptr<BakedModel> baked_;
  std::optional<anim::Model> scenery_;
  std::unique_ptr<Director> director_;
  std::optional<Errands> errands_;  ///< Whenever there is a director.
  std::optional<std::size_t> selected_;
  float dragged_px_ = 0;
  Lineup lined_up_;
  Landscape landscape_;
  std::optional<scene::Orbit> ringside_;  ///< The close-up of a stampede.
  float spacing_ = 1;
  std::array<vat::Character, 1> skinned_twin_;
  std::optional<anim::Pose> skeleton_;
  app::Frame frame_;
  scene::View view_;
  scene::View frozen_view_;
  int usual_count_ = 300;  ///< For this model, and what it is doing.
  std::size_t drawn_ = 0;  ///< Of the director's characters; a slow device leaves the last ones out.
  Reframe reframe_ = Reframe::no;
  scene::Orbit framed_;  ///< Where the camera was last put.
  bool classic_tried_ = false;
  bool sizes_asked_ = false;
  bool inspecting_ = false;

  app::Mode renderers_mode_ = app::Mode::tuned;
  std::uint64_t renderers_key_ = 0;
  bool tuned_is_current_ = false;
  std::optional<Renderers> renderers_;
  std::optional<Stage> stage_;
  std::optional<Inspector> inspector_;
};

}  // namespace zoetrope::crowd
