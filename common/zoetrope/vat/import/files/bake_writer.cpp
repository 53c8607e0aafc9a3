#include "zoetrope/vat/import/files/bake_writer.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "zoetrope/io/text/json.hpp"
#include "zoetrope/vat/bake/baked_pose.hpp"
#include "zoetrope/vat/import/baker/sampler.hpp"
#include "zoetrope/vat/import/baker/timing.hpp"
#include "zoetrope/vat/import/baker/weld.hpp"
#include "zoetrope/vat/import/files/formats.hpp"

namespace zoetrope::vat {

const char* storage_name(const Bake& bake) {
  if (!bake.frames.empty()) return "meshes";
  return bake.skinning_bones.empty() ? "vertices" : "bones";
}

bool is_bake_file(std::string_view name, BakeFormat format) {
  if (format == BakeFormat::openvat)
    return name.ends_with(".glb") || name.ends_with("_vat.exr") || name.ends_with(openvat_manifest_ending);
  const auto ends = [&](std::string_view ending) {
    return name.starts_with("clip") && name.ends_with(ending);
  };
  return name == own_manifest || name == "mesh.glb" || name == lods_file || name == vertices_file ||
         name == bones_file || name == frames_file || ends("_positions_high.png") ||
         ends("_positions_low.png") || ends("_normals.png");
}

/// Walks through the steps of the bake that was read back.
struct BakeWriter::Check {
  Bake found;
  std::vector<BakedVertex> vertices;     ///< One from each set of vertices that always coincide.
  std::vector<std::uint32_t> originals;  ///< Of each, in the source model or else in the bake.
  std::unique_ptr<Sampler> skinned;
  std::optional<Timing> timing;
  std::vector<float> times_s;
  std::size_t clip = 0;
  int step = 0;

  void measure(const Bake& original, const anim::Model* source) {
    BakedClip& read = found.clips[clip];
    const int steps = found.skinning_bones.empty() ? read.steps : std::max(read.steps, read.bones.steps);
    if (step == 0)
      timing.emplace(source != nullptr ? source->clips[clip] : anim::Clip{.duration_s = read.duration_s});
    // Skinning costs more than a track does, and bones come with many clips.
    const std::size_t work = vertices.size() * (found.skinning_bones.empty() ? 1 : found.clips.size());
    timing->check_times(step, steps, Timing::spread_for(steps, work), times_s);
    BakedPose played(found);
    BakedPose baked(original);
    for (const float time_s : times_s) {
      const glm::vec4* posed = skinned ? skinned->positions(source->clips[clip], time_s).data() : nullptr;
      played.set({static_cast<int>(clip), time_s});
      if (!skinned) baked.set({static_cast<int>(clip), time_s});
      float worst = read.max_error;
      for (std::size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec3 truth =
            skinned ? glm::vec3(posed[i]) : baked.position(original.vertices[originals[i]]);
        worst = std::max(worst, glm::distance(played.position(vertices[i]), truth));
      }
      read.max_error = worst;
    }
    if (++step < steps) return;
    step = 0;
    ++clip;
  }
};

BakeWriter::BakeWriter(const Bake& bake, BakeFormat format, const anim::Model* source)
    : bake_(bake), format_(format), source_(source) {
  Export plan = format == BakeFormat::openvat ? export_openvat(bake) : export_own(bake);
  unwritten_ = std::move(plan.files);
  track_vertices_ = std::move(plan.track_vertices);
  texture_bytes_ = plan.texture_bytes;
}

BakeWriter::~BakeWriter() = default;

bool BakeWriter::step() {
  if (!unwritten_.empty()) {
    files_.push_back(unwritten_.front()());
    unwritten_.pop_front();
    return true;
  }
  if (!check_) {
    const auto written = std::make_shared<io::MemoryFiles>();
    for (const io::OutputFile& file : files_) written->lend(file.name, file.contents);
    check_ = std::make_unique<Check>(Check{read_bake({written, {files_.back().name}}, warnings_).value()});

    std::vector<std::uint32_t> sources(bake_.vertices.size());
    for (std::uint32_t v = 0; v < bake_.source_vertices.size(); ++v) sources[bake_.source_vertices[v]] = v;
    // A skinned vertex is known by its place and its bones, which the files keep exactly.
    std::map<Motion, std::uint32_t> unchecked;
    for (const std::uint32_t v : bake_.full_indices()) {
      if (bake_.vertices[v].bones[0].weight > 0) unchecked[motion_of(bake_.vertices[v])] = v;
    }
    std::vector<bool> taken(track_vertices_.size());
    for (const BakedVertex& vertex : check_->found.vertices) {
      std::uint32_t original = 0;
      if (const auto entry = unchecked.extract(motion_of(vertex))) {
        original = entry.mapped();
      } else if (vertex.bones[0].weight == 0 && vertex.position_track != no_track &&
                 !taken[vertex.position_track]) {
        taken[vertex.position_track] = true;
        original = track_vertices_[vertex.position_track];
      } else {
        continue;
      }
      check_->vertices.push_back(vertex);
      check_->originals.push_back(source_ != nullptr ? sources[original] : original);
    }
    if (source_ != nullptr) check_->skinned = std::make_unique<Sampler>(*source_, check_->originals);
    // What the files say of their own error is not taken on trust where it can be measured.
    for (BakedClip& clip : check_->found.clips) clip.max_error = source_ != nullptr ? 0 : clip.max_error;
    return true;
  }
  if (check_->clip == bake_.clips.size()) return false;

  const std::size_t clip = check_->clip;
  check_->measure(bake_, source_);
  const float error = check_->found.clips[clip].max_error;
  if (check_->clip != clip && format_ == BakeFormat::openvat && bake_.tolerance > 0 &&
      error > bake_.tolerance) {
    io::warn(
        warnings_, bake_.name,
        fmt::format(
            "in OpenVAT's layout \"{}\" has an error of {:.3g}, over the tolerance of {:.3g}: that layout "
            "blends across jumps, and a looping clip's end into its start",
            bake_.clips[clip].name, error, bake_.tolerance));
  }
  return true;
}

float BakeWriter::progress() const {
  if (check_) return 0.6F + 0.4F * static_cast<float>(check_->clip) / static_cast<float>(bake_.clips.size());
  return 0.5F * static_cast<float>(files_.size()) / static_cast<float>(files_.size() + unwritten_.size());
}

std::string BakeWriter::report() const {
  const Bake& found = check_->found;
  const bool skinned = !found.skinning_bones.empty();
  io::Json clips = io::Json::array();
  for (const BakedClip& clip : found.clips) {
    clips.push_back({{"name", clip.name},
                     {"duration", clip.duration_s},
                     {"steps", skinned ? clip.bones.steps : clip.steps},
                     {"bits", format_ == BakeFormat::openvat ? 32 : (skinned ? 16 : clip.bits)},
                     {"max_error", clip.max_error}});
  }
  return io::print_json_line({{"texture_bytes", texture_bytes_},
                              {"storage", storage_name(found)},
                              {"max_error", found.max_error()},
                              {"tolerance", bake_.tolerance},
                              {"within_tolerance", found.max_error() <= bake_.tolerance},
                              {"source_vertices", bake_.source_vertices.size()},
                              {"position_tracks", found.position_tracks},
                              {"normal_tracks", found.normal_tracks},
                              {"bones", found.skinning_bones.size()},
                              {"clips", clips}});
}

}  // namespace zoetrope::vat
