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

constexpr const char* cannot_crossfade = "is not a soft body, so it cannot be crossfaded into a loop";

/// Engines take a draw call for each named mesh, and a simulation may have thousands.
void join_many_meshes(anim::Model& model, const LoadOptions& options) {
  constexpr std::size_t most_named = 8;
  if (!options.team_parts.empty() || !options.outfits.empty() ||
      anim::distinct_names(model.parts, &anim::Part::mesh).size() <= most_named)
    return;
  for (anim::Part& part : model.parts) part.mesh = "Pieces";
}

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
  if ((bake_ = read_bake(inputs_, warnings_))) return review_bake();
  if (!(options_.fps > 0)) throw io::Error(inputs_.paths.at(0), "its frames a second must be more than 0");
  if ((frames_ = anim::find_frames(inputs_, options_.fps, warnings_))) {
    simulation_.emplace(*frames_, options_.tolerance);
    return;
  }
  inputs_.paths.insert(inputs_.paths.end(), options_.clip_files.begin(), options_.clip_files.end());
  model_ = anim::read_character(inputs_, warnings_, asks);
  review_model();
}

void Importer::follow_frames() {
  if (!frames_baker_) {
    if (simulation_->step()) return;
    model_ = simulation_->result(&warnings_);
    simulation_.reset();
    if (model_) return review_model();
    frames_baker_.emplace(*frames_, options_.tolerance);
  } else if (!frames_baker_->step()) {
    bake_ = frames_baker_->result(&warnings_);
    const std::vector<std::string> names = names_of(bake_->clips);
    for (const std::string& clip : options_.loop)
      bake_->clips[find_clip(names, clip, bake_->name)].loops = true;
    if (options_.crossfade_s > 0) io::warn(warnings_, bake_->name, cannot_crossfade);
    review_bake();
  }
}

void Importer::review_model() {
  const anim::Model& model = *model_;
  if (review_)
    review_({model.name, std::make_shared<anim::Model>(model), model.parts, names_of(model.nodes)}, options_,
            warnings_);
  read_props();
}

void Importer::review_bake() {
  if (review_)
    review_({bake_->name, nullptr, bake_->levels[0].parts, names_of(bake_->skeleton.joints)}, options_,
            warnings_);
  read_props();
  apply_changes(*bake_, options_);
  start_lods();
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
  if (model.is_simulation) join_many_meshes(model, options_);
  if (options_.crossfade_s > 0 && anim::is_soft_body(model)) {
    anim::crossfade_into_loop(model, options_.crossfade_s);
  } else if (options_.crossfade_s > 0) {
    io::warn(warnings_, model.name, cannot_crossfade);
  }
  const std::vector<std::string> names = names_of(model.clips);
  for (const std::string& clip : options_.loop) model.clips[find_clip(names, clip, model.name)].loops = true;
  for (const std::string& clip : options_.once) model.clips[find_clip(names, clip, model.name)].loops = false;
  if (!options_.clips.empty()) {
    io::limits::model_clips.check(options_.clips.size(), model.name);
    const std::vector<anim::Clip> all = std::exchange(model.clips, {});
    for (const std::string& clip : options_.clips)
      model.clips.push_back(all[find_clip(names, clip, model.name)]);
  }
  if (options_.root_motion == Stripped::all ||
      (options_.root_motion == Stripped::loops && !model.is_simulation))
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
  if (!model_ && frames_) {
    follow_frames();
  } else if (!model_) {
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
  if (frames_baker_) return 0.75F * frames_baker_->progress();
  const float reading = frames_ ? 0.25F : 0.05F;
  if (simulation_) return reading * simulation_->progress();
  return baker_ ? reading + (0.75F - reading) * baker_->progress() : (model_ ? reading : 0);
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
