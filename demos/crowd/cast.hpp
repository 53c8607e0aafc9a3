// The model on show, with its bakes, and the job that gets it ready.
#pragma once

#include <memory>
#include <optional>

#include "zoetrope/io/files.hpp"
#include "zoetrope/vat/baker.hpp"
#include "zoetrope/vat/classic_bake.hpp"
#include "zoetrope/vat/levels.hpp"

namespace zoetrope::crowd {

/// How to bake a model. Clips are named, or numbered as in the file.
struct Recipe {
  float tolerance = 0;
  std::vector<std::string> clips;  ///< Empty for all.
  std::vector<std::string> once;
  bool strip_root_motion = false;
};

/// Renderers point into it, so it stays where it is made.
struct Cast {
  std::shared_ptr<const anim::Model> source;  ///< As read. Null, like `model`, where a bake was opened.
  std::optional<anim::Model> model;           ///< With the recipe applied.
  vat::Bake bake;
  std::optional<vat::ClassicBake> classic;  ///< Made when that mode is first chosen.
  io::Warnings warnings;
};

/// The index of the clip with this name, or else of this number. Throws io::Error, listing the clips.
int find_clip(const std::vector<std::string>& names, const std::string& wanted, const std::string& file);

template <class Clip>
std::vector<std::string> names_of(const std::vector<Clip>& clips) {
  std::vector<std::string> names;
  names.reserve(clips.size());
  for (const Clip& clip : clips) names.push_back(clip.name);
  return names;
}

class Casting final : public io::Task {
 public:
  /// Opens a model or a bake. Throws io::Error.
  Casting(io::Inputs inputs, Recipe recipe);

  /// Bakes a model again.
  Casting(std::shared_ptr<const anim::Model> source, Recipe recipe);

  bool step() override;
  float progress() const override;
  std::unique_ptr<Cast> take() { return std::move(cast_); }

 private:
  void read();
  void start_baking();

  io::Inputs inputs_;
  Recipe recipe_;
  std::unique_ptr<Cast> cast_ = std::make_unique<Cast>();
  std::optional<vat::Baker> baker_;
  std::optional<vat::LevelBuilder> levels_;
};

}  // namespace zoetrope::crowd
