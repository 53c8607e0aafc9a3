#include "zoetrope/vat/import/baker/baker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "zoetrope/io/remedy.hpp"
#include "zoetrope/io/text/text.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/import/baker/bone_baker.hpp"
#include "zoetrope/vat/import/baker/clip_baker.hpp"

namespace zoetrope::vat {
namespace {

/// Each clip's baker, and how far they have got.
template <class ClipWork>
struct Queue {
  std::vector<ClipWork> clips;
  std::size_t planned = 0;
  std::size_t filled = 0;

  /// Both do one step, and return false if there was none to do.
  bool plan() {
    if (planned == clips.size()) return false;
    if (!clips[planned].plan()) ++planned;
    return true;
  }
  bool fill() {
    if (filled == clips.size()) return false;
    if (!clips[filled].fill()) ++filled;
    return true;
  }
  float share(std::size_t done) const {
    return static_cast<float>(done) / static_cast<float>(std::max<std::size_t>(clips.size(), 1));
  }
};

/// A bake in one of the two storages: its mesh, and the work on its tracks.
struct Candidate {
  Bake bake;
  BakeContext context;
  Queue<ClipBaker> tracks;

  Candidate(const anim::Model& mesh, std::span<const BoneWeights> weights)
      : context(mesh, bake, weld(mesh, weights, bake)) {
    bake.clips.resize(mesh.clips.size());
  }

  void start_planning(float tolerance) {
    tracks = {};
    for (std::size_t i = 0; i < bake.clips.size(); ++i) tracks.clips.emplace_back(context, i, tolerance);
  }
};

}  // namespace

/// The skeleton is baked in either storage, since props and games need its joints. All clips are planned
/// before any is filled, so that a bake too large is refused before it takes memory.
struct Baker::Work {
  const anim::Model& model;
  const BakeOptions options;
  const Binding binding = bind(model);
  const char* obstacle = binding.obstacle;
  anim::Pose rig_pose{binding.rig};
  float tolerance = options.tolerance;
  float planned_tolerance = 0;

  Queue<BoneBaker> bones;
  std::optional<Candidate> as_bones;
  std::optional<Candidate> as_vertices;
  Candidate* chosen = nullptr;
  StorageSizes sizes;
  std::string refusal;  ///< Set once planning only looks for a tolerance to suggest.
  std::vector<BakedVertex> outline;
  std::size_t finished = 0;

  Work(const anim::Model& source, const BakeOptions& asked) : model(source), options(asked) {
    const float diagonal = anim::Pose(model).bounds().diagonal();
    if (!(tolerance > 0)) tolerance = (diagonal > 0 ? diagonal : 1) / 1000;
    const auto is_skinned = [](const BoneWeights& weights) { return weights[0].weight > 0; };
    if (model.is_simulation && std::none_of(binding.weights.begin(), binding.weights.end(), is_skinned))
      obstacle = "it has no rigid piece";
    if (obstacle == nullptr) as_bones.emplace(binding.mesh, binding.weights);
    start_planning(tolerance);
  }

  float budget_of(float value) const { return std::max(value - model.error, value / 2); }

  void start_planning(float value) {
    planned_tolerance = value;
    const float left = budget_of(value);
    bones = {};
    if (as_vertices) as_vertices->start_planning(left);
    if (!as_bones) return;
    const float share = binding.morphs ? left / 2 : left;
    for (std::size_t i = 0; i < model.clips.size(); ++i)
      bones.clips.emplace_back(binding, rig_pose, i, share);
    as_bones->start_planning(share);
  }

  /// Planning vertex tracks is most of the work on a detailed model. It is skipped where a low estimate of
  /// their size, at half the bones' steps, is still larger than the bones'.
  bool bones_clearly_win() const {
    constexpr std::uint64_t most_vertices_on_track = 6;
    const std::vector<BakedVertex>& vertices = as_bones->bake.vertices;
    const std::uint64_t tracks = std::count_if(vertices.begin(), vertices.end(),
                                               [](const BakedVertex& v) { return v.bones[0].weight > 0; }) /
                                 most_vertices_on_track;
    std::uint64_t rows = 0;
    for (const BakedClip& clip : as_bones->bake.clips) rows += clip.bones.rows() / 2;
    return tracks * rows * sizeof(std::uint32_t) > sizes.bones;
  }

  void choose() {
    bool bones_fit = as_bones.has_value();
    for (std::size_t i = 0; i < bones.clips.size(); ++i) {
      as_bones->bake.clips[i].bones = bones.clips[i].rows();
      bones_fit = bones_fit && bones.clips[i].error() <= planned_tolerance;
    }
    sizes.bones = as_bones ? as_bones->bake.texture_bytes() : 0;
    const bool automatic = options.storage == Storage::automatic && bones_fit;
    // A simulation's pieces stay pieces, which a game can hang sounds and dust on.
    const bool settled = (options.storage == Storage::bones && as_bones) ||
                         (automatic && (model.is_simulation || bones_clearly_win()));
    if (!settled && !as_vertices) {
      as_vertices.emplace(model, std::span<const BoneWeights>()).start_planning(budget_of(planned_tolerance));
      return;
    }
    sizes.vertices = as_vertices ? as_vertices->bake.texture_bytes() : 0;
    check_size(settled || (automatic && sizes.bones < sizes.vertices) ? *as_bones : *as_vertices);
  }

  void check_size(Candidate& candidate) {
    const Bake& bake = candidate.bake;
    const std::uint64_t bytes = bake.texture_bytes();
    if (refusal.empty() && bytes <= options.most_bytes) {
      chosen = &candidate;
      std::uint64_t texels = 0;
      for (BoneBaker& clip : bones.clips)
        texels += clip.rows().rows() * clip.rows().texels_in_bone() * binding.reach.size();
      if (bake.skinning_bones.empty() && texels * sizeof(glm::uvec4) > io::limits::bake_bytes.most)
        bones = {};
      return;
    }
    if (refusal.empty()) {
      refusal = fmt::format("its bake would need {} and the limit is {}; ", io::format_bytes(bytes).c_str(),
                            io::format_bytes(options.most_bytes).c_str());
      if (sizes.bones > 0 && sizes.bones <= options.most_bytes)
        refusal += fmt::format("stored as bones it needs {}, and as vertices ",
                               io::format_bytes(sizes.bones).c_str());
    }

    // Filling may take more steps or bits than the probes foresaw, and each clip must fit one picture.
    const auto fits_picture = [&](const BakedClip& clip) {
      return 2 * std::uint64_t{1} * clip.rows() * std::max(bake.position_tracks, bake.normal_tracks) <=
             io::limits::image_pixels.most;
    };
    if (bytes <= options.most_bytes / 2 && std::all_of(bake.clips.begin(), bake.clips.end(), fits_picture)) {
      const std::string value = fmt::format("{:.2g}", planned_tolerance);
      throw io::RemediableError(bake.name, refusal + "a tolerance of " + value + " would fit",
                                {"--tolerance", value});
    }
    constexpr float hopeless = 1e6F;
    if (planned_tolerance > tolerance * hopeless)
      throw io::Error(bake.name, refusal + "no tolerance would fit, so choose fewer clips");
    // Rounded to what the message will print, so that the suggestion is the very value tried.
    start_planning(std::stof(fmt::format("{:.2g}", planned_tolerance * 2)));
  }

  /// Joins a clip's bones to its tracks, and adds their errors.
  void finish_clip(std::size_t number) {
    Bake& bake = chosen->bake;
    BakedClip& clip = bake.clips[number];
    clip.travel = model.clips[number].travel;
    if (!bones.clips.empty()) {
      if (number == 0) bake.skeleton = binding.skeleton;
      for (std::size_t i = 0; number == 0 && i < bake.clips.size(); ++i)
        bake.clips[i].bones = std::move(bones.clips[i].rows());
    }
    const bool skinned = !bake.skinning_bones.empty();
    const std::vector<float>& track_errors = chosen->tracks.clips[number].track_errors();
    const float stretch = skinned ? std::max(clip.bones.stretch_unit / stretch_unit_for({}), 1.0F) : 1;
    for (BakedVertex& vertex : bake.vertices) {
      float error = vertex.position_track == no_track ? 0 : track_errors[vertex.position_track] * stretch;
      for (const BoneWeight& influence : used(vertex.bones))
        error += bones.clips[number].bone_errors()[influence.bone] * influence.share();
      error += model.error;
      vertex.error = std::max(vertex.error, error);
      clip.max_error = std::max(clip.max_error, error);
    }
    if (!skinned) return;
    if (outline.empty()) outline = outline_vertices(bake);
    clip.bounds = measure_bounds(bake, static_cast<int>(number), outline);
  }

  bool step() {
    if (chosen == nullptr) {
      if (!bones.plan() && !(as_bones && as_bones->tracks.plan()) &&
          !(as_vertices && as_vertices->tracks.plan()))
        choose();
    } else if (!bones.fill() && !chosen->tracks.fill() && finished < model.clips.size()) {
      finish_clip(finished++);
    }
    return finished < model.clips.size();
  }
};

Baker::Baker(const anim::Model& model, const BakeOptions& options) : model_(model), options_(options) {}

Baker::~Baker() = default;

bool Baker::step() {
  if (work_) return work_->step();
  work_ = std::make_unique<Work>(model_, options_);
  return true;
}

float Baker::progress() const {
  if (!work_) return 0;
  const Queue<BoneBaker>& bones = work_->bones;
  const float bones_done = 0.8F * bones.share(bones.planned) + 0.2F * bones.share(bones.filled);
  if (!work_->as_vertices) return options_.storage == Storage::bones ? bones_done : 0.1F * bones_done;
  const Queue<ClipBaker>& tracks = work_->as_vertices->tracks;
  const float current = tracks.filled < tracks.clips.size() ? tracks.clips[tracks.filled].progress() : 0;
  return 0.1F * bones_done + 0.2F * tracks.share(tracks.planned) +
         0.7F * (tracks.share(tracks.filled) + tracks.share(1) * current);
}

std::optional<StorageSizes> Baker::sizes() const {
  return work_ && work_->chosen != nullptr ? std::optional(work_->sizes) : std::nullopt;
}

Bake Baker::take() {
  Bake& bake = work_->chosen->bake;
  bake.tolerance = work_->tolerance;
  bake.images = model_.images;
  bake.forward = model_.forward;
  bake.is_simulation = model_.is_simulation;
  if (options_.storage == Storage::bones && !work_->as_bones)
    io::warn(warnings_, bake.name, fmt::format("is stored as vertices, not as bones: {}", work_->obstacle));
  for (const BakedClip& clip : bake.clips) {
    if (clip.max_error <= bake.tolerance) continue;
    const bool skinned = !bake.skinning_bones.empty();
    io::warn(
        warnings_, bake.name,
        fmt::format(
            "the tolerance of {:.3g} cannot be met in \"{}\": its error is {:.3g} at {} bits and {} steps",
            bake.tolerance, clip.name, clip.max_error, skinned ? 16 : clip.bits,
            skinned ? clip.bones.steps : clip.steps));
  }
  return std::move(bake);
}

}  // namespace zoetrope::vat
