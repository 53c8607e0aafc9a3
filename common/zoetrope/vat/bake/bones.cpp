#include "zoetrope/vat/bake/bones.hpp"

#include <algorithm>
#include <cmath>

#include "zoetrope/anim/geometry.hpp"

namespace zoetrope::vat {
namespace {

constexpr float largest_half = 32767;

/// A texel is two sets of four signed 16-bit numbers, in the high and the low halves of its words.
glm::uvec4 pack_halves(glm::vec4 high, glm::vec4 low) {
  // In this order, max() turns what is not a number into the bound.
  const auto code = [](glm::vec4 value) {
    const glm::vec4 held = glm::min(glm::max(glm::vec4(-largest_half), value), largest_half);
    return glm::uvec4(glm::ivec4(held + 32768.5F) - 32768) & 0xFFFFU;
  };
  return code(high) << 16U | code(low);
}

inline glm::vec4 high_halves(const glm::uvec4& texel) {
  const auto half = [](std::uint32_t word) { return static_cast<std::int32_t>(word) >> 16; };
  return {half(texel.x), half(texel.y), half(texel.z), half(texel.w)};
}

inline glm::vec4 low_halves(const glm::uvec4& texel) {
  return high_halves({texel.x << 16U, texel.y << 16U, texel.z << 16U, texel.w << 16U});
}

float largest_of(glm::vec3 vector) {
  return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

/// Where a bone's own joint is, from the pivot.
glm::vec3 joint_place(const BonePose& pose, glm::vec3 origin) {
  return pose.rotation * (pose.stretch * origin) + pose.translation;
}

}  // namespace

BonePose BonePose::of(const glm::mat4& matrix, glm::vec3 pivot) {
  // Gram-Schmidt. A mirror ends up as a negative scale along z.
  const glm::mat3 linear(matrix);
  // In double precision, since joints that all grow from nothing multiply their scales to almost 0.
  const auto unit = [](glm::dvec3 axis) { return glm::vec3(axis / std::max(glm::length(axis), 1e-300)); };
  const glm::vec3 x = unit(linear[0]);
  const glm::vec3 z = unit(glm::cross(x, unit(linear[1])));
  const glm::mat3 turn = glm::dot(z, z) > 0.5F ? glm::mat3(x, glm::cross(z, x), z) : glm::mat3(1);
  return {glm::quat_cast(turn), glm::vec3(matrix * glm::vec4(pivot, 1)) - pivot,
          glm::transpose(turn) * linear};
}

glm::mat4 BonePose::matrix(glm::vec3 pivot) const {
  const glm::mat3 linear = glm::mat3_cast(rotation) * stretch;
  glm::mat4 result(linear);
  result[3] = {pivot - linear * pivot + translation, 1};
  return result;
}

bool BonePose::keeps_size() const {
  const glm::mat3 change = stretch - glm::mat3(1);
  return std::max({largest_of(change[0]), largest_of(change[1]), largest_of(change[2])}) < 0.1F;
}

float translation_unit_for(const BonePose& pose) { return glm::length(pose.translation) / largest_half; }

float stretch_unit_for(const BonePose& pose) {
  return std::max({largest_of(pose.stretch[0]), largest_of(pose.stretch[1]), largest_of(pose.stretch[2])}) /
         largest_half;
}

void encode(const BonePose& pose, const BoneRows& rows, const glm::uvec4* before, glm::uvec4* texels) {
  using anim::xyzw;
  const bool flips = before != nullptr && glm::dot(high_halves(*before), xyzw(pose.rotation)) < 0;
  const glm::quat turn = flips ? -pose.rotation : pose.rotation;
  texels[0] = pack_halves(xyzw(turn) * largest_half,
                          xyzw(glm::quat(0, pose.translation / rows.translation_unit) * turn));
  if (!rows.stretches()) return;
  const glm::mat3 s = pose.stretch / rows.stretch_unit;
  texels[1] = pack_halves({s[0][0], s[1][1], s[2][2], 0}, {s[1][0], s[2][0], s[2][1], 0});
}

BonePose decode(const BoneRows& rows, const glm::uvec4* from, const glm::uvec4* to, float blend) {
  const glm::vec4 real = glm::mix(high_halves(from[0]), high_halves(to[0]), blend);
  const glm::vec4 dual = glm::mix(low_halves(from[0]), low_halves(to[0]), blend);
  const float to_unit = 1 / std::max(glm::length(real), 1.0F);
  const glm::quat turn = glm::quat(real.w, real.x, real.y, real.z) * to_unit;
  const glm::quat shift = glm::quat(dual.w, dual.x, dual.y, dual.z) * glm::conjugate(turn);
  BonePose pose{turn,
                glm::vec3(shift.x, shift.y, shift.z) * (rows.translation_unit * largest_half * to_unit)};
  if (!rows.stretches()) return pose;
  const glm::vec4 scale = glm::mix(high_halves(from[1]), high_halves(to[1]), blend) * rows.stretch_unit;
  const glm::vec4 shear = glm::mix(low_halves(from[1]), low_halves(to[1]), blend) * rows.stretch_unit;
  pose.stretch = {{scale.x, 0, 0}, {shear.x, scale.y, 0}, {shear.y, shear.z, scale.z}};
  return pose;
}

BonePose bone_at(const Skeleton& skeleton, const BakedClip& clip, float time_s, std::size_t bone) {
  return bone_at(skeleton, clip, bone_rows_at(clip, time_s), bone);
}

BonePose bone_at(const Skeleton& skeleton, const BakedClip& clip, RowBlend rows, std::size_t bone) {
  const auto texels = [&](int row) {
    return &clip.bones.texels[(row * skeleton.bones.size() + bone) * clip.bones.texels_in_bone()];
  };
  return decode(clip.bones, texels(rows.row), texels(rows.blend > 0 ? rows.row + 1 : rows.row), rows.blend);
}

void bones_at(const Skeleton& skeleton, const BakedClip& clip, float time_s, std::span<BonePose> poses) {
  const RowBlend at = bone_rows_at(clip, time_s);
  for (std::size_t bone = 0; bone < poses.size(); ++bone) poses[bone] = bone_at(skeleton, clip, at, bone);
}

void crossfade(const Skeleton& skeleton, std::span<const BonePose> a, std::span<const BonePose> b,
               float share_of_b, std::span<BonePose> result) {
  const BonePose ground;
  for (std::size_t bone = 0; bone < result.size(); ++bone) {
    const int parent = skeleton.bones[bone].parent;
    const glm::vec3 origin = skeleton.bones[bone].origin - skeleton.pivot;
    const glm::vec3 parent_origin =
        parent < 0 ? glm::vec3(0) : skeleton.bones[parent].origin - skeleton.pivot;
    const auto local = [&](std::span<const BonePose> poses) {
      const BonePose& above = parent < 0 ? ground : poses[parent];
      const glm::quat back = glm::conjugate(above.rotation);
      return std::pair(back * poses[bone].rotation,
                       back * (joint_place(poses[bone], origin) - joint_place(above, parent_origin)));
    };
    const auto [a_turn, a_offset] = local(a);
    const auto [b_turn, b_offset] = local(b);
    const BonePose& above = parent < 0 ? ground : result[parent];
    BonePose& pose = result[bone] = {above.rotation * glm::slerp(a_turn, b_turn, share_of_b), glm::vec3(0),
                                     a[bone].stretch + (b[bone].stretch - a[bone].stretch) * share_of_b};
    pose.translation = joint_place(above, parent_origin) +
                       above.rotation * glm::mix(a_offset, b_offset, share_of_b) - joint_place(pose, origin);
  }
}

}  // namespace zoetrope::vat
