// The model on show, with its bakes, and the jobs that get it ready.
#pragma once

#include <limits>

#include "zoetrope/app/shell.hpp"
#include "zoetrope/vat/baselines/classic_bake.hpp"
#include "zoetrope/vat/import/importer.hpp"

namespace zoetrope::crowd {

/// How to bake a model.
struct Recipe : vat::LoadOptions {
  /// The choices of --forward: as found, and then those of anim::Forward.
  enum class Facing { found, plus_z, minus_z, plus_x, minus_x };

  bool strip_root_motion = false;
  bool keep_root_motion = false;
  Facing facing = Facing::found;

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
  std::optional<io::Inputs> frames;  ///< Of a simulation, which are read again for each bake.

  bool can_bake_again() const { return source || frames; }
  /// Whether plain and classic can draw it, which hold every frame.
  bool has_baselines() const { return model && model->frame_offsets() <= io::limits::frame_offsets.most; }

  /// The number in the source of one of the bake's clips.
  int source_clip(int clip) const { return recipe.clips.empty() ? clip : std::stoi(recipe.clips[clip]); }
};

/// Whether `action` throws io::Error, which is then added to `warnings`. Without those it is thrown on. A
/// link may name a clip, mesh or joint that only its author has.
template <class Action>
bool fails(io::Warnings* warnings, Action action) {
  try {
    action();
    return false;
  } catch (const io::Error& error) {
    if (warnings == nullptr) throw;
    warnings->emplace_back(error.what());
    return true;
  }
}

using OnBaked = std::function<void(std::shared_ptr<BakedModel>)>;

/// Starts a job that opens a model or a bake. Its props have been read.
void start_opening(app::Shell& shell, const io::Inputs& inputs, const Recipe& recipe, OnBaked done);

/// Starts a job that bakes a model again. The recipe has each clip by its number.
void start_baking(app::Shell& shell, const BakedModel& earlier, const Recipe& recipe, OnBaked done);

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
