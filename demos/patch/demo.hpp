// The demo: it opens an animation, plays it, and packs it for whichever mode and view are chosen.
#pragma once

#include "zoetrope/app/files/starter.hpp"

#include "copies.hpp"
#include "framing.hpp"
#include "scene.hpp"
#include "stage.hpp"

namespace zoetrope::patch::demo {

class PatchDemo final : public app::Demo {
 public:
  static const app::DemoInfo info;

  explicit PatchDemo(app::Shell& shell);

  void open(const io::Inputs& inputs) override;
  void update(const app::Frame& frame) override;
  void draw(const app::Frame& frame) override;
  void panel() override;
  void overlay() override;
  void release_gpu() override;
  bool on_event(const app::Event& event) override;
  Timeline timeline() const override;
  std::string subject() const override { return scene_ ? scene_->animation->name() : ""; }
  app::Workload workload() const override;
  void job_stopped() override;
  void describe(io::Json& state) const override;

 private:
  /// Inputs, and how they are cut and aligned.
  struct Reading {
    io::Inputs inputs;
    LoadOptions load;
  };

  void read(const Reading& reading, bool is_new);
  void repack();
  void show(std::shared_ptr<Scene> scene);
  LoadOptions for_mode(LoadOptions options) const;
  void start_playing(const Animation& animation, bool is_new);
  /// With `starter`, within a project for its engine.
  void save_pack(std::optional<app::Starter> starter = {});

  /// Null while the pack is being made, or if that failed.
  Packed* request(Layout layout);

  /// For an output, when no job is running.
  Packed& packed_for_mode() { return scene_->packed(layout_of(shell_.mode())).value(); }

  Showing showing() const { return scene_->animation->timeline().at(shell_.clock().time_s, tag_); }
  /// The atlas, the difference and the wrong ways are of one copy.
  bool shows_copies() const {
    return settings_.copies > 1 && settings_.view == View::picture && settings_.drawing == Drawing::one_quad;
  }
  void hold_frame(int frame);
  void scrub_by(float pixels);
  bool on_key(app::Key key);
  Stage& stage() { return stage_ ? *stage_ : stage_.emplace(shell_.device()); }

  // In panel.cpp.
  void memory_panel();
  void animation_panel();
  void view_panel();
  void packing_panel();
  void input_panel();

  app::Shell& shell_;
  Settings settings_;
  Framing framing_;
  Reading reading_;  ///< Of the scene.
  std::shared_ptr<Scene> scene_;
  Tag tag_;

  // What update() found for draw(). They point into the scene.
  Packed* shown_ = nullptr;
  Packed* reference_ = nullptr;
  Drawing drawing_ = Drawing::one_quad;
  float pixel_ratio_ = 1;

  /// Packs that have been started since the last change of mode or view; one that failed is not tried again.
  std::array<bool, all_layouts.size()> requested_{};
  std::pair<Layout, View> requested_for_{};

  /// While a drag drives the animation: whether time was paused before.
  std::optional<bool> paused_before_scrub_;
  std::optional<Stage> stage_;

  std::vector<Instance> copies_;
};

}  // namespace zoetrope::patch::demo
