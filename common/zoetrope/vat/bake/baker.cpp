#include "zoetrope/vat/baker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/remedy.hpp"
#include "zoetrope/io/text/text.hpp"
#include "zoetrope/vat/bake/clip_baker.hpp"

namespace zoetrope::vat {

/// All clips are planned before any is filled, so that a bake too large is refused before it takes memory.
struct Baker::Work {
  BakeContext context;
  std::vector<ClipBaker> clips;
  std::size_t planned = 0;
  std::size_t filled = 0;
  float planned_tolerance = 0;
  std::uint64_t refused_bytes = 0;  ///< Set once planning only looks for a tolerance to suggest.

  Work(const anim::Model& model, Bake& bake) : context(model, bake, weld(model, bake)) {
    bake.clips.resize(model.clips.size());
  }

  void start_planning(float tolerance) {
    planned_tolerance = tolerance;
    planned = 0;
    clips.clear();
    for (std::size_t i = 0; i < context.model.clips.size(); ++i) clips.emplace_back(context, i, tolerance);
  }

  void check_size(std::uint64_t most_bytes) {
    const Bake& bake = context.bake;
    const bool fits = bake.texture_bytes() <= most_bytes;
    if (fits && refused_bytes == 0) return;
    if (refused_bytes == 0) refused_bytes = bake.texture_bytes();

    constexpr float hopeless = 1e6F;
    if (!fits && planned_tolerance < bake.tolerance * hopeless) {
      // Rounded to what the message will print, so that the suggestion is the very value tried.
      start_planning(std::stof(fmt::format("{:.2g}", planned_tolerance * 2)));
      return;
    }
    const std::string cause =
        fmt::format("its bake would need {} and the limit is {}; ", io::format_bytes(refused_bytes).c_str(),
                    io::format_bytes(most_bytes).c_str());
    if (!fits) throw io::Error(bake.name, cause + "no tolerance would fit, so choose fewer clips");
    const std::string tolerance = fmt::format("{:.2g}", planned_tolerance);
    throw io::RemediableError(bake.name, cause + "a tolerance of " + tolerance + " would fit",
                              {"--tolerance", tolerance});
  }

  void note_errors(const std::vector<float>& track_errors) {
    for (BakedVertex& vertex : context.bake.vertices) {
      if (vertex.position_track != no_track)
        vertex.error = std::max(vertex.error, track_errors[vertex.position_track]);
    }
  }
};

Baker::Baker(const anim::Model& model, const BakeOptions& options) : model_(model), options_(options) {}

Baker::~Baker() = default;

bool Baker::step() {
  if (!work_) {
    work_ = std::make_unique<Work>(model_, bake_);
    const float diagonal = anim::Pose(model_).bounds().diagonal();
    bake_.tolerance = options_.tolerance > 0 ? options_.tolerance : (diagonal > 0 ? diagonal : 1) / 1000;
    work_->start_planning(bake_.tolerance);
  } else if (work_->planned < work_->clips.size()) {
    if (!work_->clips[work_->planned].plan() && ++work_->planned == work_->clips.size())
      work_->check_size(options_.most_bytes);
  } else if (work_->filled < work_->clips.size() && !work_->clips[work_->filled].fill()) {
    work_->note_errors(work_->clips[work_->filled++].track_errors());
  }
  return work_->filled < work_->clips.size();
}

float Baker::progress() const {
  if (!work_) return 0;
  constexpr float planning_share = 0.2F;
  const float current = work_->filled < work_->clips.size() ? work_->clips[work_->filled].progress() : 0;
  return (planning_share * static_cast<float>(work_->planned) +
          (1 - planning_share) * (static_cast<float>(work_->filled) + current)) /
         static_cast<float>(work_->clips.size());
}

Bake Baker::take(io::Warnings& warnings) {
  for (const BakedClip& clip : bake_.clips) {
    if (clip.max_error <= bake_.tolerance) continue;
    io::warn(
        warnings, bake_.name,
        fmt::format(
            "the tolerance of {:.3g} cannot be met in \"{}\": its error is {:.3g} at {} bits and {} steps",
            bake_.tolerance, clip.name, clip.max_error, clip.bits, clip.steps));
  }
  return std::move(bake_);
}

}  // namespace zoetrope::vat
