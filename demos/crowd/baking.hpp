// What is baked, and how: the recipe, its options, the jobs that follow it, and saving. baking_panel.cpp has
// its part of the panel.
#pragma once

#include "zoetrope/app/files/starter.hpp"
#include "zoetrope/io/text/json_fwd.hpp"
#include "zoetrope/vat/import/files/bake_writer.hpp"

#include "baked_model.hpp"

namespace zoetrope::crowd {

class Baking {
 public:
  /// `rebaked` hears of each bake that has replaced another of the same model, and gets that other. After a
  /// classic bake it gets the one that is shown.
  Baking(app::Shell& shell, std::function<void(const BakedModel& before)> rebaked)
      : shell_(shell), rebaked_(std::move(rebaked)) {}

  void declare_options();

  /// Null until something has opened.
  const std::shared_ptr<BakedModel>& baked() const { return baked_; }

  /// Reads the props that the options name, and takes them out of `inputs`.
  void read_props(io::Inputs& inputs);
  /// Starts the job that opens the inputs. `done` may refuse the result by throwing, and else calls adopt().
  void open(const io::Inputs& inputs, OnBaked done);
  void adopt(std::shared_ptr<BakedModel> baked);

  /// Bakes again if the options have changed the recipe.
  void follow_options();
  /// Starts classic's bake, if that mode needs one. After a bake that failed or was stopped, it puts back the
  /// controls that started it.
  void update();

  bool has_picked_props() const;
  void describe(io::Json& state) const;

  // The panel.
  void meshes_section();
  void roles_section();
  void simulation_controls();
  void classic_controls();
  void storage_controls();
  /// Returns whether the user asks for the pose.
  bool baking_section();

 private:
  /// By the recipe in the panel.
  void bake_again(std::function<void()> then = {});
  void bake_classic();
  void attach_picked(const io::Inputs& inputs, const std::string& joint);
  void clips_table();

  void save_bake();
  void write_and_save(const std::shared_ptr<const BakedModel>& baked);
  void save_project(const app::Starter& starter);
  std::unique_ptr<vat::BakeWriter> bake_writer(const BakedModel& baked) const;

  app::Shell& shell_;
  std::function<void(const BakedModel&)> rebaked_;

  // What the options and the panel set.
  Recipe recipe_;
  std::string prop_joint_;
  std::size_t edited_outfit_ = 0;
  float max_offset_ = 2;
  vat::BakeFormat bake_format_ = vat::BakeFormat::zoetrope;

  std::shared_ptr<BakedModel> baked_;
  bool is_baking_again_ = false;
  std::shared_ptr<const anim::Model> picked_prop_;      ///< The last one.
  std::shared_ptr<const io::FileSource> picked_files_;  ///< Where it came from.
  bool classic_tried_ = false;
  bool sizes_asked_ = false;
};

}  // namespace zoetrope::crowd
