// The model on show, with its bakes, and the job that gets it ready.
#pragma once

#include <memory>
#include <optional>

#include "zoetrope/io/files.hpp"
#include "zoetrope/vat/bake/classic_bake.hpp"
#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/levels.hpp"

namespace zoetrope::crowd {

struct Prop {
  std::string joint;
  std::string path;
  std::shared_ptr<const anim::Model> model;  ///< Null until it is read.
  bool picked = false;                       ///< Chosen with the file picker, so no link can name it.

  bool operator==(const Prop&) const = default;
};

/// How to bake a model. Clips are named, or numbered as in the file.
struct Recipe {
  float tolerance = 0;
  std::vector<std::string> clips;  ///< Empty for all.
  std::vector<std::string> once;
  bool strip_root_motion = false;
  vat::Storage storage = vat::Storage::automatic;
  std::vector<std::string> hidden;  ///< Meshes.
  std::vector<Prop> props;

  bool operator==(const Recipe&) const = default;
};

/// Renderers point into it, so it stays where it is made.
struct BakedModel {
  std::shared_ptr<const anim::Model> source;  ///< As read. Null, like `model`, where a bake was opened.
  std::optional<anim::Model> model;           ///< With the recipe applied.
  Recipe recipe;                              ///< With each clip by its number.
  std::vector<std::string> meshes;            ///< The names in `source`, like the next.
  std::vector<std::string> joints;
  vat::Bake bake;
  vat::StorageSizes sizes;
  std::optional<vat::ClassicBake> classic;  ///< Made when that mode is first chosen.
  io::Warnings warnings;

  /// The number in the source of one of the bake's clips.
  int source_clip(int clip) const { return recipe.clips.empty() ? clip : std::stoi(recipe.clips[clip]); }
};

/// The index of the clip with this name, or else of this number. If there is none, an io::Error that lists
/// the clips is thrown, or with `warnings` is added to them, and the result is -1.
int find_clip(const std::vector<std::string>& names, const std::string& wanted, const std::string& file,
              io::Warnings* warnings);

template <class Clip>
std::vector<std::string> names_of(const std::vector<Clip>& clips) {
  std::vector<std::string> names;
  names.reserve(clips.size());
  for (const Clip& clip : clips) names.push_back(clip.name);
  return names;
}

class BakeJob final : public io::Task {
 public:
  /// Opens a model or a bake. Throws io::Error. With `lenient`, a clip, mesh or joint that the model lacks is
  /// only a warning, since a link may name one that only its author has.
  BakeJob(io::Inputs inputs, Recipe recipe, bool lenient);

  /// Bakes a model again. The recipe has each clip by its number.
  BakeJob(std::shared_ptr<const anim::Model> source, Recipe recipe);

  bool step() override;
  float progress() const override;
  std::unique_ptr<BakedModel> take() { return std::move(baked_); }

 private:
  void read();
  void start_baking();
  template <class Edited>
  void hide_and_attach(Edited& edited);
  std::vector<std::string> numbered(const std::vector<std::string>& clips);

  io::Inputs inputs_;
  Recipe recipe_;
  bool lenient_ = false;
  std::unique_ptr<BakedModel> baked_ = std::make_unique<BakedModel>();
  std::optional<vat::Baker> baker_;
  std::optional<vat::LevelBuilder> lods_;
};

/// Plans a model's bake in both storages, to learn their sizes.
class SizeJob final : public io::Task {
 public:
  SizeJob(const anim::Model& model, float tolerance)
      : baker_(model, {.tolerance = tolerance, .most_bytes = std::numeric_limits<std::uint64_t>::max()}) {}

  bool step() override { return baker_.step() && !baker_.sizes(); }
  float progress() const override { return std::min(baker_.progress() / 0.28F, 1.0F); }
  vat::StorageSizes sizes() const { return baker_.sizes().value_or(vat::StorageSizes()); }

 private:
  vat::Baker baker_;
};

}  // namespace zoetrope::crowd
