// Bone transforms: as texels, between rows, and between clips. shaders/crowd/bones.glsl reads the same
// texels.
#pragma once

#include "zoetrope/vat/bake.hpp"

namespace zoetrope::vat {

/// Moves a point p of bind space to pivot + rotation * stretch * (p - pivot) + translation.
struct BonePose {
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 translation{0};
  glm::mat3 stretch{1};  ///< Upper triangular: scale and shear.

  static BonePose of(const glm::mat4& matrix, glm::vec3 pivot);
  glm::mat4 matrix(glm::vec3 pivot) const;
  /// To within a tenth. Only then does a LOD keep the shape that its occluders were fitted to.
  bool keeps_size() const;
};

/// The units with which a pose just fits its texels.
float translation_unit_for(const BonePose& pose);
float stretch_unit_for(const BonePose& pose);

/// Writes a bone's one or two texels. Of a turn's two quaternions, it takes the one nearer to that in the
/// texel `before`, if given, so that the two can be blended.
void encode(const BonePose& pose, const BoneRows& rows, const glm::uvec4* before, glm::uvec4* texels);

/// Blends a bone's texels of two rows.
BonePose decode(const BoneRows& rows, const glm::uvec4* from, const glm::uvec4* to, float blend);

/// One bone, or all, at a time within a clip.
BonePose bone_at(const Skeleton& skeleton, const BakedClip& clip, float time_s, std::size_t bone);
BonePose bone_at(const Skeleton& skeleton, const BakedClip& clip, RowBlend rows, std::size_t bone);
void bones_at(const Skeleton& skeleton, const BakedClip& clip, float time_s, std::span<BonePose> poses);

/// Crossfades joint by joint, as skinning does: each bone's turn and place are blended relative to its
/// parent, so limbs keep their length.
void crossfade(const Skeleton& skeleton, std::span<const BonePose> a, std::span<const BonePose> b,
               float share_of_b, std::span<BonePose> result);

}  // namespace zoetrope::vat
