// The crowd demo's state and flow. Its panel is in crowd_panel.cpp and its options in crowd_options.cpp.
#pragma once

#include "zoetrope/app/orbit_controls.hpp"
#include "zoetrope/vat/bake_files.hpp"

#include "director.hpp"
#include "inspector.hpp"
#include "setting.hpp"

namespace zoetrope::crowd {

class CrowdDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit CrowdDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  bool on_event(const app::Event& event) override;
  void panel() override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void release_gpu() override;
  Load load() override { return {&lineup_.count, Lineup().count, "--count", "characters"}; }
  void describe(io::Json& state) const override;

 private:
  static constexpr int most_characters = 1'000'000;

  enum class Scene { bats, tigers, opened };

  /// All that decides who stands where; a change makes a new director.
  struct Lineup {
    int count = 300;
    int clip = -1;  ///< -1 lets them choose.
    bool pair = false;

    bool operator==(const Lineup&) const = default;
  };

  /// The options' recipe is for the first model; its clip names would mean nothing to the next.
  Recipe first_recipe() const { return cast_ ? Recipe{} : recipe_; }
  void open_scene(Scene scene);
  void cast(std::unique_ptr<Casting> casting, Scene scene, bool is_new);
  void adopt(std::unique_ptr<Cast> cast, Scene scene, bool is_new);
  void bake_classic();
  void line_up(const Lineup& lineup);
  void frame_camera(const app::Frame& frame);
  void draw_characters(const vat::Shot& shot, bool for_shadow);
  Weather weather() const;
  float shadow_radius() const;

  /// The mode that can be shown now: a bake that was opened, or is still baking, has only tuned.
  app::Mode mode() const;
  Lineup wanted_lineup() const;
  vat::Playback watched_playback() const;
  Players& players();

  io::Bytes export_pose();
  std::unique_ptr<vat::BakeWriter> bake_writer() const;

  void crowd_section();
  void speed_section();
  void texture_section();
  void baking_section();
  void clips_table();
  void pair_labels() const;

  app::Shell& shell_;

  // What the options and the panel set.
  Scene scene_ = Scene::bats;
  Scene built_in_ = Scene::bats;  ///< What opens without an input.
  Lineup lineup_;
  std::string clip_name_;
  Recipe recipe_;
  float max_offset_ = 2;
  vat::BakeFormat bake_format_ = vat::BakeFormat::zoetrope;
  bool no_culling_ = false;
  bool no_levels_ = false;
  bool no_impostors_ = false;
  float error_px_ = 1;
  vat::Coloring coloring_ = vat::Coloring::natural;
  bool no_backdrop_ = false;
  app::OrbitControls camera_;

  std::unique_ptr<Cast> cast_;
  std::optional<anim::Model> scenery_;
  std::unique_ptr<Director> director_;
  Lineup lined_up_;
  float spacing_ = 1;
  std::array<vat::Character, 1> skinned_twin_;
  scene::View view_;
  bool reframe_ = false;
  bool camera_is_given_ = false;
  bool classic_tried_ = false;
  bool inspecting_ = false;

  app::Mode players_mode_ = app::Mode::tuned;
  bool tuned_is_current_ = false;
  std::optional<Players> players_;
  std::optional<Setting> setting_;
  std::optional<Inspector> inspector_;
};

}  // namespace zoetrope::crowd
