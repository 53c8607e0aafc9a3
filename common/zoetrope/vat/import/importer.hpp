// The task behind vat::load: it reads a model or a bake, changes it, bakes it, and makes its LODs.
#pragma once

#include <functional>
#include <optional>

#include "zoetrope/anim/import/simulation/reader.hpp"
#include "zoetrope/vat/import/baker/baker.hpp"
#include "zoetrope/vat/import/baker/frames_baker.hpp"
#include "zoetrope/vat/import/lod/levels.hpp"

namespace zoetrope::vat {

/// The index of the clip with this name, or else of this number. Throws an io::Error that lists the clips.
std::size_t find_clip(std::span<const std::string> names, const std::string& wanted, const std::string& file);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

class Importer final : public io::TaskOf<Bake> {
 public:
  /// What the files hold, before any change.
  struct Contents {
    const std::string& file;
    std::shared_ptr<const anim::Model> model;  ///< Null for a bake.
    std::span<const anim::Part> parts;
    std::vector<std::string> joints;
  };
  /// May change the options, now that the names in the files are known.
  using Review = std::function<void(const Contents&, LoadOptions&, io::Warnings&)>;

  Importer(io::Inputs inputs, LoadOptions options, Review review = {});
  /// For a model that has been read, with props that have been too.
  Importer(anim::Model model, LoadOptions options);

  bool step() override;
  float progress() const override;

  /// The model that was baked, with the options applied. Empty for a bake.
  std::optional<anim::Model>& model() { return model_; }
  StorageSizes sizes() const { return baker_ ? baker_->sizes().value_or(StorageSizes()) : StorageSizes(); }

  /// Whether the inputs were the frames of a simulation.
  bool has_frames() const { return frames_.has_value(); }

  bool asks = false;  ///< As for anim::read_character.

 private:
  void read();
  void follow_frames();
  void review_model();
  void review_bake();
  void read_props();
  void start_baking();
  void start_lods();
  Bake take() override { return std::move(*bake_); }

  io::Inputs inputs_;
  LoadOptions options_;
  Review review_;

  // Each stage points into the one before.
  std::optional<anim::Frames> frames_;
  std::optional<anim::SimulationReader> simulation_;
  std::optional<FramesBaker> frames_baker_;
  std::optional<anim::Model> model_;
  std::optional<Baker> baker_;
  std::optional<Bake> bake_;
  std::optional<LevelBuilder> lods_;
};

}  // namespace zoetrope::vat
