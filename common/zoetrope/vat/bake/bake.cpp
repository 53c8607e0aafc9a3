#include "zoetrope/vat/bake.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "zoetrope/vat/bake/texels.hpp"

namespace zoetrope::vat {
namespace {

/// Keeps rounding from showing the old pose at the very time of a jump. As in shaders/crowd/clips.glsl.
constexpr float jump_lead = 1e-5F;

/// Folds the lower half of the octahedron out over the corners of its square, or back in.
glm::vec2 fold(glm::vec2 point) {
  return (1.0F - glm::abs(glm::vec2(point.y, point.x))) *
         glm::vec2(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
}

RowBlend rows_among(int steps, Stepping stepping, float duration_s, float time_s) {
  const float lead = stepping == Stepping::linear ? 0 : jump_lead;
  const float phase = std::clamp((duration_s > 0 ? time_s / duration_s : 0) + lead, 0.0F, 1.0F);
  const float played = phase * static_cast<float>(steps);
  const auto step = static_cast<int>(played);
  return {stepping == Stepping::split ? 2 * step : step,
          stepping == Stepping::hold ? 0 : played - static_cast<float>(step)};
}

}  // namespace

Wearers Bake::wearers_of(const anim::Part& part) const {
  Wearers wearers = 0;
  for (std::size_t number = 0; number < outfits.size(); ++number) {
    const std::vector<std::string>& meshes = outfits[number].meshes;
    if (std::find(meshes.begin(), meshes.end(), part.mesh) != meshes.end()) wearers |= 1U << number;
  }
  return wearers == 0 || std::popcount(wearers) == std::ssize(outfits) ? everyone : wearers;
}

float Bake::max_error() const {
  float largest = 0;
  for (const BakedClip& clip : clips) largest = std::max(largest, clip.max_error);
  return largest;
}

anim::Box Bake::bounds() const {
  anim::Box box;
  for (const BakedClip& clip : clips) {
    box.add(clip.bounds.min);
    box.add(clip.bounds.max);
  }
  return box;
}

std::span<const std::uint32_t> Bake::full_indices() const {
  const anim::Part& last = levels.front().parts.back();
  return {indices.data(), last.first_index + last.index_count};
}

std::size_t Bake::frame_at(float time_s) const {
  const float phase = clips[0].duration_s > 0 ? std::clamp(time_s / clips[0].duration_s, 0.0F, 1.0F) : 0;
  return std::min<std::size_t>(std::lround(phase * static_cast<float>(frames.size() - 1)), frames.size() - 1);
}

std::size_t Bake::triangles() const {
  std::size_t most = frames.empty() ? full_indices().size() : 3;
  for (const MeshFrame& frame : frames) {
    std::size_t count = 0;
    for (const FrameMesh& mesh : frame.meshes) count += mesh.indices.size();
    most = std::max(most, count);
  }
  return most / 3;
}

std::uint64_t bytes_in(const MeshFrame& frame) {
  std::uint64_t bytes = 0;
  for (const FrameMesh& mesh : frame.meshes) {
    for (const io::ByteView array : mesh.arrays()) bytes += array.size();
  }
  return bytes;
}

std::uint64_t Bake::texture_bytes() const {
  std::uint64_t meshes = 0;
  for (const MeshFrame& frame : frames) meshes += bytes_in(frame);
  if (!frames.empty()) return meshes;

  std::uint64_t positions = 0;
  std::uint64_t normals = 0;
  std::uint64_t bones = 0;
  for (const BakedClip& clip : clips) {
    positions += std::uint64_t{1} * clip.rows() * clip.texels_in_row(position_tracks);
    normals += std::uint64_t{1} * clip.normal_rows() * normal_tracks;
    bones += std::uint64_t{1} * clip.bones.rows() * clip.bones.texels_in_bone() * skinning_bones.size();
  }
  return TexelGrid(positions).texels() * sizeof(glm::uvec2) +
         TexelGrid(normals).texels() * sizeof(glm::u8vec2) +
         (bones > 0 ? TexelGrid(bones).texels() * sizeof(glm::uvec4) : 0);
}

RowBlend rows_at(const BakedClip& clip, float time_s) {
  return rows_among(clip.steps, clip.stepping, clip.duration_s, time_s);
}

RowBlend normal_rows_at(const BakedClip& clip, float time_s) {
  return rows_among(clip.normal_steps, clip.stepping, clip.duration_s, time_s);
}

RowBlend bone_rows_at(const BakedClip& clip, float time_s) {
  return rows_among(clip.bones.steps, clip.bones.stepping, clip.duration_s, time_s);
}

void find_skinning_bones(Bake& bake) {
  std::vector<bool> skins(std::size_t{1} << 16U);
  for (const BakedVertex& vertex : bake.vertices) {
    for (const BoneWeight& influence : used(vertex.bones)) skins[influence.bone] = true;
  }
  bake.skinning_bones.clear();
  for (std::size_t bone = 0; bone < skins.size(); ++bone) {
    if (skins[bone]) bake.skinning_bones.push_back(static_cast<std::uint16_t>(bone));
  }
}

void allocate(const Bake& bake, BakedClip& clip, const anim::Box& offsets) {
  // A little wider than the offsets, since the highest code that can be stored is a step short of 65536.
  clip.offset_min = offsets.empty() ? glm::vec3(0) : offsets.min;
  clip.offset_size =
      offsets.empty() ? glm::vec3(0) : offsets.size() * largest_code / glm::vec3(65536 - clip.code_grain());
  clip.positions.assign(clip.rows() * clip.texels_in_row(bake.position_tracks), glm::uvec2(0));
  clip.normals.assign(clip.normal_rows() * bake.normal_tracks, glm::u8vec2(0));
}

// The square has 255 values on a side, so that the axes, which hard edges favour, are exact.
glm::u8vec2 encode_normal(glm::vec3 normal) {
  const glm::vec2 point = glm::vec2(normal) / std::max(glm::dot(glm::abs(normal), glm::vec3(1)), 1e-30F);
  return (normal.z < 0 ? fold(point) : point) * 127.0F + 127.5F;
}

glm::vec3 decode_normal(glm::u8vec2 code) {
  const glm::vec2 point = glm::vec2(code) / 127.0F - 1.0F;
  const float z = 1 - std::abs(point.x) - std::abs(point.y);
  return glm::normalize(glm::vec3(z < 0 ? fold(point) : point, z));
}

TexelGrid::TexelGrid(std::uint64_t texels) {
  const std::uint64_t rows = std::max<std::uint64_t>((texels + width - 1) / width, 1);
  while (rows > std::uint64_t{most_layers} << height_shift) ++height_shift;
  layers = static_cast<int>((rows + height() - 1) >> height_shift);
}

}  // namespace zoetrope::vat
