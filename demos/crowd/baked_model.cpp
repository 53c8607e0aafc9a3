#include "baked_model.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/open.hpp"
#include "zoetrope/app/files/starter.hpp"
#include "zoetrope/app/options/options.hpp"
#include "zoetrope/vat/bake/edit.hpp"
#include "zoetrope/vat/bake_files.hpp"

namespace zoetrope::crowd {

int find_clip(const std::vector<std::string>& names, const std::string& wanted, const std::string& file,
              io::Warnings* warnings) {
  const auto named = std::find(names.begin(), names.end(), wanted);
  if (named != names.end()) return static_cast<int>(named - names.begin());
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (wanted == std::to_string(i)) return static_cast<int>(i);
    list += fmt::format("{}{} \"{}\"", i > 0 ? ", " : "", i, names[i]);
  }
  const std::string cause = fmt::format("has no clip \"{}\"; it has {}", wanted, list);
  if (warnings == nullptr) throw io::Error(file, cause);
  io::warn(*warnings, file, cause);
  return -1;
}

BakeJob::BakeJob(io::Inputs inputs, Recipe recipe, bool lenient)
    : inputs_(std::move(inputs)), recipe_(std::move(recipe)), lenient_(lenient) {}

BakeJob::BakeJob(std::shared_ptr<const anim::Model> source, Recipe recipe) : recipe_(std::move(recipe)) {
  baked_->source = std::move(source);
}

template <class Edited>
void BakeJob::hide_and_attach(Edited& edited) {
  const auto fails = [&](auto edit) {
    try {
      edit();
      return false;
    } catch (const io::Error& error) {
      if (!lenient_) throw;
      baked_->warnings.emplace_back(error.what());
      return true;
    }
  };
  if (fails([&] { hide(edited, recipe_.hidden); })) recipe_.hidden.clear();
  std::erase_if(recipe_.props,
                [&](const Prop& prop) { return fails([&] { attach(edited, prop.joint, *prop.model); }); });
  baked_->recipe = recipe_;
}

void BakeJob::read() {
  if (std::optional<vat::Bake> bake =
          vat::read_bake(app::data_of_project(inputs_, "bake/bake.json"), baked_->warnings)) {
    baked_->bake = std::move(*bake);
    hide_and_attach(baked_->bake);
    lods_.emplace(baked_->bake);
    return;
  }
  baked_->source = std::make_shared<anim::Model>(anim::read_character(inputs_, baked_->warnings));
}

std::vector<std::string> BakeJob::numbered(const std::vector<std::string>& clips) {
  const anim::Model& source = *baked_->source;
  const std::vector<std::string> names = names_of(source.clips);
  std::vector<std::string> numbers;
  // The list was cut at every comma, and only now is it known which names have one.
  for (const std::string& name : app::Options::parse_list(fmt::to_string(fmt::join(clips, ",")), names)) {
    const int clip = find_clip(names, name, source.name, lenient_ ? &baked_->warnings : nullptr);
    if (clip >= 0) numbers.push_back(std::to_string(clip));
  }
  return numbers;
}

void BakeJob::start_baking() {
  const anim::Model& source = *baked_->source;
  baked_->meshes = anim::distinct_names(source.parts, &anim::Part::mesh);
  baked_->joints = anim::distinct_names(source.nodes, &anim::Node::name);
  if (inputs_.source) {
    recipe_.hidden = app::Options::parse_list(fmt::to_string(fmt::join(recipe_.hidden, ",")), baked_->meshes);
    recipe_.clips = numbered(recipe_.clips);
    recipe_.once = numbered(recipe_.once);
  }
  anim::Model& model = baked_->model.emplace(source);
  hide_and_attach(model);
  for (const std::string& number : recipe_.once) model.clips[std::stoul(number)].loops = false;
  if (!recipe_.clips.empty()) {
    io::limits::model_clips.check(recipe_.clips.size(), source.name);
    const std::vector<anim::Clip> all = std::exchange(model.clips, {});
    for (const std::string& number : recipe_.clips) model.clips.push_back(all[std::stoul(number)]);
  }
  if (recipe_.strip_root_motion) anim::strip_root_motion(model);
  baker_.emplace(model, vat::BakeOptions{.tolerance = recipe_.tolerance, .storage = recipe_.storage});
}

bool BakeJob::step() {
  if (lods_) return lods_->step();
  if (!baked_->source) {
    read();
  } else if (!baker_) {
    start_baking();
  } else if (!baker_->step()) {
    baked_->sizes = baker_->sizes().value_or(vat::StorageSizes());
    baked_->bake = baker_->take(baked_->warnings);
    lods_.emplace(baked_->bake);
  }
  return true;
}

float BakeJob::progress() const {
  if (lods_) return 0.75F + 0.25F * lods_->progress();
  return baker_ ? 0.05F + 0.7F * baker_->progress() : 0;
}

}  // namespace zoetrope::crowd
