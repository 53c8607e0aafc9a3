#include "zoetrope/vat/import/importer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/import/open.hpp"
#include "zoetrope/anim/import/root_motion.hpp"
#include "zoetrope/vat/import/edit.hpp"
#include "zoetrope/vat/import/files/formats.hpp"
#include "zoetrope/vat/landscape.hpp"

namespace zoetrope::vat {

namespace {

template <class ModelOrBake>
void apply_changes(ModelOrBake& edited, const LoadOptions& options) {
  edited.forward = options.forward.value_or(edited.forward);
  hide(edited, options.hidden);
  for (const Prop& prop : options.props) attach(edited, prop.joint, *prop.model);
}

}  // namespace

std::size_t find_clip(std::span<const std::string> names, const std::string& wanted,
                      const std::string& file) {
  const auto named = std::find(names.begin(), names.end(), wanted);
  if (named != names.end()) return named - names.begin();
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (wanted == std::to_string(i)) return i;
    list += fmt::format("{}{} \"{}\"", i > 0 ? ", " : "", i, names[i]);
  }
  throw io::Error(file, fmt::format("has no clip \"{}\"; it has {}", wanted, list));
}

Importer::Importer(io::Inputs inputs, LoadOptions options, Review review)
    : inputs_(std::move(inputs)), options_(std::move(options)), review_(std::move(review)) {}

Importer::Importer(anim::Model model, LoadOptions options)
    : options_(std::move(options)), model_(std::move(model)) {}

void Importer::read() {
  if ((bake_ = read_bake(inputs_, warnings_))) {
    if (review_)
      review_({bake_->name, nullptr, bake_->levels[0].parts, names_of(bake_->skeleton.joints)}, options_,
              warnings_);
    read_props();
    apply_changes(*bake_, options_);
    return start_lods();
  }
  inputs_.paths.insert(inputs_.paths.end(), options_.clip_files.begin(), options_.clip_files.end());
  const anim::Model& model = model_.emplace(anim::read_character(inputs_, warnings_, asks));
  if (review_)
    review_({model.name, std::make_shared<anim::Model>(model), model.parts, names_of(model.nodes)}, options_,
            warnings_);
  read_props();
}

void Importer::read_props() {
  for (Prop& prop : options_.props) {
    if (!prop.model)
      prop.model = std::make_shared<anim::Model>(load_prop(*inputs_.source, prop.path, &warnings_));
    bool is_named = false;
    for (const Outfit& outfit : options_.outfits) {
      is_named =
          is_named || std::find(outfit.meshes.begin(), outfit.meshes.end(), prop.path) != outfit.meshes.end();
    }
    if (!is_named) continue;
    const auto renamed = std::make_shared<anim::Model>(*prop.model);
    for (anim::Part& part : renamed->parts) part.mesh = prop.path;
    prop.model = renamed;
  }
}

void Importer::start_baking() {
  anim::Model& model = *model_;
  apply_changes(model, options_);
  const std::vector<std::string> names = names_of(model.clips);
  for (const std::string& clip : options_.loop) model.clips[find_clip(names, clip, model.name)].loops = true;
  for (const std::string& clip : options_.once) model.clips[find_clip(names, clip, model.name)].loops = false;
  if (!options_.clips.empty()) {
    io::limits::model_clips.check(options_.clips.size(), model.name);
    const std::vector<anim::Clip> all = std::exchange(model.clips, {});
    for (const std::string& clip : options_.clips)
      model.clips.push_back(all[find_clip(names, clip, model.name)]);
  }
  if (options_.root_motion != Stripped::none)
    anim::strip_root_motion(model, options_.root_motion == Stripped::loops);
  baker_.emplace(model, BakeOptions{.tolerance = options_.tolerance, .storage = options_.storage});
}

void Importer::start_lods() {
  if (!options_.team_parts.empty()) set_team_parts(*bake_, options_.team_parts);
  if (!options_.outfits.empty()) set_outfits(*bake_, options_.outfits);
  lods_.emplace(*bake_);
}

bool Importer::step() {
  if (bake_) return lods_ && lods_->step();
  if (!model_) {
    read();
  } else if (!baker_) {
    start_baking();
  } else if (!baker_->step()) {
    bake_ = baker_->result(&warnings_);
    start_lods();
  }
  return true;
}

float Importer::progress() const {
  if (bake_) return lods_ ? 0.75F + 0.25F * lods_->progress() : 1;
  return baker_ ? 0.05F + 0.7F * baker_->progress() : 0;
}

inline namespace ZOETROPE_VAT_LOADERS {

std::unique_ptr<io::TaskOf<Bake>> start_loading(const io::FileSource& files, const std::string& path,
                                                const LoadOptions& options) {
  return std::make_unique<Importer>(io::Inputs::borrowing(files, path), options);
}

}  // namespace ZOETROPE_VAT_LOADERS

anim::Model load_prop(const io::FileSource& files, const std::string& path, io::Warnings* warnings) {
  io::Warnings own;
  anim::Model prop = anim::read_model(files, path, own);
  io::report(own, warnings);
  return prop;
}

Land load_land(const io::FileSource& files, const std::string& path, const LandOptions& options) {
  return Land(std::make_shared<anim::Model>(load_prop(files, path, options.warnings)), options.size_m);
}

}  // namespace zoetrope::vat
