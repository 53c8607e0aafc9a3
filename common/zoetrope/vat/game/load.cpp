#include <algorithm>
#include <utility>

#include "zoetrope/anim/edit.hpp"
#include "zoetrope/anim/open.hpp"
#include "zoetrope/anim/pose.hpp"
#include "zoetrope/vat/bake_files.hpp"
#include "zoetrope/vat/crowd.hpp"

namespace zoetrope::vat {
namespace {

/// A fall also carries a model over the ground, but taking that out would make it slide.
void strip_motion_of_cycles(anim::Model& model) {
  anim::strip_root_motion(model);
  anim::Pose start(model);
  anim::Pose end(model);
  const float size = start.bounds().diagonal();
  for (anim::Clip& clip : model.clips) {
    start.set(clip, 0);
    end.set(clip, clip.duration_s);
    float change = 0;
    for (std::size_t v = 0; v < model.vertices.size(); v += model.vertices.size() / 500 + 1)
      change = std::max(change, glm::distance(start.position(v), end.position(v)));
    if (glm::length(clip.travel) < std::max(2 * change, size / 100)) clip.travel = {};
  }
}

}  // namespace

Bake load(const std::string& path, const LoadOptions& options) {
  io::Warnings unheard;
  io::Warnings& warnings = options.warnings != nullptr ? *options.warnings : unheard;
  const auto files = std::make_shared<io::DiskFiles>();
  if (std::optional<Bake> bake = read_bake({files, {path}}, warnings)) return std::move(*bake);

  io::Inputs inputs{files, {path}};
  inputs.paths.insert(inputs.paths.end(), options.clip_files.begin(), options.clip_files.end());
  anim::Model model = anim::read_character(inputs, warnings);
  if (!options.clips.empty()) {
    const std::vector<anim::Clip> all = std::exchange(model.clips, {});
    for (const std::string& name : options.clips)
      model.clips.push_back(all[anim::find_named(all, name, "clip", path)]);
  }
  strip_motion_of_cycles(model);
  Baker baker(model, {.tolerance = options.tolerance, .storage = options.storage});
  baker.finish();
  return baker.take(warnings);
}

anim::Model load_prop(const std::string& path) {
  io::Warnings unheard;
  return anim::read_model(io::DiskFiles(), path, unheard);
}

}  // namespace zoetrope::vat
