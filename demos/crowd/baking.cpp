#include "baking.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/app/demo.hpp"
#include "zoetrope/io/files/path.hpp"
#include "zoetrope/io/text/json.hpp"
#include "zoetrope/io/zip/zip.hpp"

namespace zoetrope::crowd {

void Baking::read_props(io::Inputs& inputs) {
  io::Warnings warnings;
  for (vat::Prop& prop : recipe_.props) {
    if (prop.path.empty()) continue;  // It was picked, and has been read.
    prop.model = std::make_shared<anim::Model>(vat::load_prop(*inputs.source, prop.path, &warnings));
    // A page has no paths among its options, and fetches a prop as it does an input.
    if (shell_.options().input_paths().empty()) std::erase(inputs.paths, io::file_name(prop.path));
  }
  shell_.warn(warnings);
}

void Baking::open(const io::Inputs& inputs, OnBaked done) {
  if (shell_.options().given("--bake") && bake_format_ == vat::BakeFormat::openvat &&
      recipe_.storage == vat::Storage::automatic)
    recipe_.storage = vat::Storage::vertices;
  prop_joint_.clear();
  start_opening(shell_, inputs, recipe_, std::move(done));
}

void Baking::adopt(std::shared_ptr<BakedModel> baked) {
  shell_.warn(baked->warnings);
  baked_ = std::move(baked);
  recipe_ = baked_->recipe;
  classic_tried_ = sizes_asked_ = is_baking_again_ = false;
}

void Baking::bake_again(std::function<void()> then) {
  is_baking_again_ = true;
  start_baking(shell_, *baked_, recipe_, [this, then = std::move(then)](std::shared_ptr<BakedModel> baked) {
    const std::shared_ptr<BakedModel> before = baked_;
    adopt(std::move(baked));
    rebaked_(*before);
    if (then) then();
  });
}

void Baking::follow_options() {
  if (baked_->classic && baked_->classic->max_offset != max_offset_) classic_tried_ = false;
  if (recipe_ != baked_->recipe) bake_again();
}

void Baking::update() {
  if (!shell_.busy() && std::exchange(is_baking_again_, false)) {
    recipe_.hidden = baked_->recipe.hidden;
    recipe_.props = baked_->recipe.props;
    recipe_.team_parts = baked_->recipe.team_parts;
    recipe_.outfits = baked_->recipe.outfits;
    recipe_.storage = baked_->recipe.storage;
  }
  if (shell_.mode() != app::Mode::classic) classic_tried_ = baked_->classic.has_value();
  if (shell_.mode() == app::Mode::classic && baked_->has_baselines() && !classic_tried_ && !shell_.busy())
    bake_classic();
}

void Baking::bake_classic() {
  classic_tried_ = true;
  const gl::Limits& limits = shell_.device().limits();
  auto baker = std::make_unique<vat::ClassicBaker>(
      *baked_->model, vat::ClassicOptions{max_offset_, limits.texture_side, limits.array_layers});
  shell_.start_job("Baking the classic way", std::move(baker), [this](vat::ClassicBaker& done) {
    const vat::ClassicBake& bake = baked_->classic.emplace(done.result());
    rebaked_(*baked_);
    if (bake.clipped == 0 || shell_.interactive()) return;  // The panel says it, beside the control.
    shell_.warn(
        {io::Error(
             baked_->bake.name,
             fmt::format("classic mode clipped {} offsets at {:g} units; --max-offset {:.4g} holds them all",
                         bake.clipped, bake.max_offset, bake.largest_offset * 1.001F))
             .what()});
  });
}

bool Baking::has_picked_props() const {
  return std::any_of(recipe_.props.begin(), recipe_.props.end(),
                     [](const vat::Prop& prop) { return prop.path.empty(); });
}

void Baking::attach_picked(const io::Inputs& inputs, const std::string& joint) {
  const std::vector<std::string> models = anim::model_files(inputs);
  if (models.empty()) throw io::Error(inputs.paths.at(0), "a prop is a .glb, .gltf or .fbx file");
  io::Warnings warnings;
  const auto model = std::make_shared<anim::Model>(vat::load_prop(*inputs.source, models[0], &warnings));
  if (std::exchange(picked_files_, inputs.source) == inputs.source)
    std::erase_if(recipe_.props, [&](const vat::Prop& prop) { return prop.model == picked_prop_; });
  picked_prop_ = model;
  recipe_.props.push_back({joint, "", model});
  bake_again([this, warnings] { shell_.warn(warnings); });
}

void Baking::save_bake() {
  if (!baked_->can_bake_again()) return write_and_save(baked_);
  if (recipe_ != baked_->recipe) return bake_again([this] { save_bake(); });
  if (bake_format_ == vat::BakeFormat::zoetrope || baked_->bake.skinning_bones.empty())
    return write_and_save(baked_);
  // OpenVAT holds only vertices.
  Recipe recipe = recipe_;
  recipe.storage = vat::Storage::vertices;
  start_baking(shell_, *baked_, recipe,
               [this](const std::shared_ptr<BakedModel>& baked) { write_and_save(baked); });
}

void Baking::write_and_save(const std::shared_ptr<const BakedModel>& baked) {
  shell_.start_job("Writing the bake", bake_writer(*baked), [this, baked](vat::BakeWriter& writer) {
    shell_.warn(baked->warnings);
    shell_.warn(writer.warnings());

    shell_.save({fmt::format("{}-bake.zip", io::stem(baked->bake.name)), io::zip(writer.files())});
  });
}

void Baking::save_project(const app::Starter& starter) {
  if (baked_->can_bake_again() && recipe_ != baked_->recipe)
    return bake_again([this, starter] { save_project(starter); });
  const anim::Model* model = baked_->model ? &*baked_->model : nullptr;
  shell_.start_job("Writing the bake",
                   std::make_unique<vat::BakeWriter>(baked_->bake, vat::BakeFormat::zoetrope, model),
                   [this, starter, baked = baked_](vat::BakeWriter& writer) {
                     shell_.warn(baked->warnings);
                     shell_.warn(writer.warnings());
                     shell_.save({fmt::format("{}-{}.zip", io::stem(baked->bake.name), starter.player),
                                  app::zip_project(starter, app::demo_assets(), writer.files())});
                   });
}

std::unique_ptr<vat::BakeWriter> Baking::bake_writer(const BakedModel& baked) const {
  return std::make_unique<vat::BakeWriter>(baked.bake, bake_format_, baked.model ? &*baked.model : nullptr);
}

void Baking::describe(io::Json& state) const {
  const vat::Bake& bake = baked_->bake;
  state.update({{"model", bake.name},
                {"clips", vat::names_of(bake.clips)},
                {"forward", anim::forward_names[static_cast<int>(bake.forward)]},
                {"max_offset", max_offset_},
                {"tolerance", bake.tolerance},
                {"storage", vat::storage_name(bake)},
                {"sizes", {{"vertices", baked_->sizes.vertices}, {"bones", baked_->sizes.bones}}},
                {"triangles", bake.triangles()}});
}

}  // namespace zoetrope::crowd
