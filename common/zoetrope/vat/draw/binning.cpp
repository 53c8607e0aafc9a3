#include "zoetrope/vat/draw/binning.hpp"

#include <algorithm>

namespace zoetrope::vat {
namespace {

/// Below this share of its largest size, an impostor's change from one view to the next moves nothing by a
/// pixel.
constexpr float far_share = 0.4F;

void extend(std::vector<Run>& runs, std::size_t first, std::size_t count, int lod) {
  if (!runs.empty() && runs.back().level == lod &&
      runs.back().first + runs.back().count == static_cast<int>(first)) {
    runs.back().count += static_cast<int>(count);
  } else {
    runs.push_back({static_cast<int>(first), static_cast<int>(count), lod});
  }
}

}  // namespace

void Binning::resize(std::size_t count) {
  characters_.resize(count);
  if (!blocks_.empty()) blocks_.back() = {};
  blocks_.resize((count + block_size - 1) / block_size);
  const std::size_t room = std::min<std::size_t>(characters_.capacity(), 65'536);
  bins_.meshes.reserve(room);
  bins_.near_impostors.reserve(room);
  bins_.far_impostors.reserve(room);
  bins_.far_blocks.reserve(blocks_.capacity());
  bins_.runs.reserve(room);
}

std::span<const PackedCharacter> Binning::members_of(std::size_t block) const {
  return std::span(characters_)
      .subspan(block * block_size, std::min(block_size, characters_.size() - block * block_size));
}

void Binning::measure(std::size_t block) {
  anim::Box paths;
  float reach = 0;
  float impostor_scale = 0;
  for (const PackedCharacter& character : members_of(block)) {
    if (character.scale() == 0) continue;
    // The curve stays within its three control points.
    paths.add(character.start);
    paths.add(character.start + character.run / 2.0F);
    paths.add(character.position(1));
    for (int which = 0; which <= int{character.fades()}; ++which) {
      const ClipExtent& clip = extent_of(character, which);
      reach = std::max(reach,
                       (glm::length(clip.sphere.centre) + clip.sphere.radius) * std::abs(character.scale()));
      impostor_scale = std::max(impostor_scale, std::abs(character.scale()) / clip.impostor_limit);
    }
  }
  blocks_[block] = {paths.grown(glm::vec3(reach)), impostor_scale, true, blocks_[block].uploaded};
}

Bins& Binning::select(const scene::View& view, Clock now, const Selection& selection) {
  bins_.meshes.clear();
  bins_.near_impostors.clear();
  bins_.far_impostors.clear();
  bins_.far_blocks.clear();
  bins_.runs.clear();

  const scene::Frustum frustum(view.clip_from_world);
  const auto is_culled = [&](const auto&... shape) {
    return selection.cull &&
           !(frustum.may_see(shape...) && (!selection.casters || selection.casters->may_see(shape...)));
  };
  const glm::vec3 ahead = view.forward();
  const float focal_px = view.pixels_per_unit(1);
  const auto pixels_per_unit = [&](glm::vec3 centre, float reach) {
    return view.orthographic() ? focal_px
                               : focal_px / std::max(glm::dot(centre - view.eye, ahead) - reach, 1e-20F);
  };
  const auto choose = [&](std::uint32_t index) {
    const PackedCharacter& character = characters_[index];
    const float scale = std::abs(character.scale());
    if (scale == 0) return;
    ClipExtent clip = extent_of(character, 0);
    if (character.share_of_previous(now) > 0) {
      const ClipExtent& previous = extent_of(character, 1);
      clip.sphere.radius =
          std::max(clip.sphere.radius,
                   previous.sphere.radius + glm::distance(previous.sphere.centre, clip.sphere.centre));
      clip.impostor_limit = std::min(clip.impostor_limit, previous.impostor_limit);
    }
    const float along = character.along(now);
    const glm::vec3 centre =
        character.position(along) + character.facing(along) * clip.sphere.centre * character.scale();
    if (is_culled(centre, clip.sphere.radius * scale)) return;

    const float unit_px = pixels_per_unit(centre, clip.sphere.radius * scale) * scale;
    const float impostor_limit = clip.impostor_limit * selection.impostor_error_px;
    int lod = Run::impostor;
    if (unit_px <= impostor_limit) {
      (unit_px <= far_share * impostor_limit ? bins_.far_impostors : bins_.near_impostors).push_back(index);
    } else {
      lod = std::max(static_cast<int>(selection.lod_limits.size()) - 1, 0);
      while (lod > 0 && !(unit_px <= selection.lod_limits[lod])) --lod;
      // In this order, max() turns what is not a number into the bound, so that it can be sorted.
      const float near_depth =
          std::max(-1e30F, glm::dot(centre - view.eye, ahead) - clip.sphere.radius * scale);
      bins_.meshes.push_back({index, lod, 2 * clip.sphere.radius * unit_px, near_depth});
    }
    extend(bins_.runs, index, 1, lod);
  };

  for (std::size_t number = 0; number < blocks_.size(); ++number) {
    const Block& block = blocks_[number];
    if (!block.measured) measure(number);
    if (block.bounds.empty() || is_culled(block.bounds.min, block.bounds.max)) continue;
    const std::size_t first = number * block_size;
    const std::size_t count = members_of(number).size();
    const float unit_px =
        pixels_per_unit(block.bounds.centre(), glm::dot(block.bounds.size(), glm::abs(ahead)) / 2);
    if (unit_px * block.impostor_scale < far_share * selection.impostor_error_px) {
      extend(bins_.far_blocks, first, count, Run::impostor);
      extend(bins_.runs, first, count, Run::impostor);
      continue;
    }
    for (std::size_t index = first; index < first + count; ++index) choose(static_cast<std::uint32_t>(index));
  }
  std::sort(bins_.meshes.begin(), bins_.meshes.end(), [](const MeshChoice& a, const MeshChoice& b) {
    return std::tie(a.near_depth, a.character) < std::tie(b.near_depth, b.character);
  });
  return bins_;
}

void Binning::upload(gl::Buffer& buffer) {
  const bool grows = buffer.bytes() < io::bytes_of(characters_).size();
  if (grows) buffer.resize(characters_.capacity() * sizeof(PackedCharacter));
  for (std::size_t first = 0, end = 0; first < blocks_.size(); first = end + 1) {
    for (end = first; end < blocks_.size() && (grows || !blocks_[end].uploaded); ++end)
      blocks_[end].uploaded = true;
    const std::span<const PackedCharacter> changed(
        members_of(first).data(), std::min(end * block_size, characters_.size()) - first * block_size);
    buffer.write(first * block_size * sizeof(PackedCharacter), io::bytes_of(changed));
  }
}

}  // namespace zoetrope::vat
