// An open animation, and those of its three packs that have been asked for.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "zoetrope/app/demo.hpp"
#include "zoetrope/patch/batch.hpp"
#include "zoetrope/patch/import/importer.hpp"

#include "atlas_layout.hpp"

namespace zoetrope::patch::demo {

inline constexpr std::array all_layouts{Layout::whole, Layout::rectangles, Layout::cells};

inline Layout layout_of(app::Mode mode) { return all_layouts[static_cast<std::size_t>(mode)]; }

struct Packed {
  Pack pack;
  std::optional<Sprite> sprite;  ///< Only while it is on show, so that the memory figures are one mode's.
  AtlasLayout atlas;             ///< Of the sprite.

  explicit Packed(Pack made) : pack(std::move(made)) {}

  const Sprite& upload(gl::Device& device) {
    if (!sprite) atlas = AtlasLayout(sprite.emplace(device, pack).levels().front());
    return *sprite;
  }
};

struct Scene {
  std::shared_ptr<const Animation> animation;
  PackOptions options;
  Costs costs;
  std::array<std::optional<Packed>, all_layouts.size()> packs;

  /// By the layout that was asked for.
  std::optional<Packed>& packed(Layout layout) { return packs[static_cast<std::size_t>(layout)]; }
};

/// Makes pages as large as a frame, unless their size was chosen, and no larger than the GPU's textures.
Importer::Review fit_pages(app::Shell& shell);

/// Throws io::Error if the GPU cannot hold its pack.
std::shared_ptr<Scene> scene_of(app::Shell& shell, Importer& done);

/// Starts a job that fills scene->packed(layout). Throws io::Error if the GPU cannot hold it.
void start_packing(app::Shell& shell, const std::shared_ptr<Scene>& scene, Layout layout);

}  // namespace zoetrope::patch::demo
