// The crowd demo: it opens a model, lines a crowd of it up, and draws that in the chosen mode.
#pragma once

#include "baking.hpp"
#include "camera.hpp"
#include "diagrams.hpp"
#include "selection.hpp"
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
  std::string subject() const override { return baking_.baked() ? baked().bake.name : ""; }
  app::Workload workload() const override;
  Link link() const override { return {.lacks = baking_.has_picked_props() ? "the props" : nullptr}; }
  void describe(io::Json& state) const override;

 private:
  static constexpr int most_characters = 1'000'000;

  const BakedModel& baked() const { return *baking_.baked(); }
  /// While there is a cast.
  Sight sight() const { return {*cast_, frame_, view_, mode()}; }
  /// The mode that can be shown now: a bake that was opened, or is still baking, has only tuned.
  app::Mode mode() const;

  void open_scene(const io::Inputs& files, Scene scene, std::shared_ptr<const io::FileSource> source);
  void adopt(std::shared_ptr<BakedModel> made, Scene scene);
  void drop_cast();
  void follow_bake(const BakedModel& before);
  void choose_clip(int clip);
  /// The number that was chosen, or else one that suits the model.
  int wanted_count() const;
  Lineup wanted_lineup() const;
  void line_up(const Lineup& lineup);
  Renderers& renderers();
  void draw_characters(const scene::Frame& frame);
  io::Bytes export_pose();

  // In panel.cpp.
  void crowd_section();
  void time_controls();
  void texture_section();
  void speed_section();

  app::Shell& shell_;

  // What the options and the panel set.
  Scene built_in_ = Scene::bats;  ///< What opens without an input.
  Lineup lineup_;                 ///< Its count is 0 until one is chosen.
  std::string clip_name_;
  vat::CrowdOptions tuning_;
  bool frozen_ = false;

  std::weak_ptr<const io::FileSource> source_;
  Baking baking_{shell_, [this](const BakedModel& before) { follow_bake(before); }};
  std::optional<anim::Model> scenery_;
  CastleKit castle_;
  std::unique_ptr<Cast> cast_;
  Camera camera_;
  Selection selection_;
  Diagrams diagrams_;

  app::Frame frame_;
  scene::View view_;
  scene::View frozen_view_;

  std::optional<Renderers> renderers_;
  std::pair<app::Mode, std::uint64_t> renderers_made_for_{};
  bool tuned_is_current_ = false;
  std::optional<Stage> stage_;
};

}  // namespace zoetrope::crowd
