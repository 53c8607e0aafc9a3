// Reads a bake's bone rows. A texel is a dual quaternion, which turns and shifts a point about the pivot: the
// turn is in the high halves of its four words. Blending two of them keeps the motion rigid.
#include "crowd/quaternion.glsl"
#include "crowd/texels.glsl"

uniform usampler2DArray u_bones;
uniform int u_bones_height_shift;
uniform vec3 u_pivot;

struct BoneRows {
  highp ivec2 first_texels;
  highp float blend;
  highp float translation_unit;
  highp float stretch_unit;
};

struct Bone {
  highp vec4 turn;
  highp vec3 shift;
  highp mat3 stretch;
};

// The high and the low halves of a texel, as signed numbers blended between two rows.
mat2x4 halves_at(BoneRows rows, int texel) {
  ivec4 from = ivec4(texelFetch(u_bones, texel_at(rows.first_texels.x + texel, u_bones_height_shift), 0));
  ivec4 to = ivec4(texelFetch(u_bones, texel_at(rows.first_texels.y + texel, u_bones_height_shift), 0));
  return mat2x4(mix(vec4(from >> 16), vec4(to >> 16), rows.blend), mix(vec4(from << 16), vec4(to << 16), rows.blend) / 65536.0);
}

Bone bone_at(BoneRows rows, int number) {
#ifdef STRETCH  // a second texel has scale and shear
  mat2x4 halves = halves_at(rows, 2 * number);
  mat2x4 more = halves_at(rows, 2 * number + 1) * rows.stretch_unit;
  mat3 stretch = mat3(more[0].x, 0.0, 0.0, more[1].x, more[0].y, 0.0, more[1].yz, more[0].z);
#else
  mat2x4 halves = halves_at(rows, number);
  mat3 stretch = mat3(1.0);
#endif
  float to_unit = inversesqrt(max(dot(halves[0], halves[0]), 1.0));
  vec4 turn = halves[0] * to_unit;
  vec4 dual = halves[1] * (to_unit * 32767.0 * rows.translation_unit);
  return Bone(turn, turn.w * dual.xyz - dual.w * turn.xyz + cross(turn.xyz, dual.xyz), stretch);
}

// Both points count from the pivot.
vec3 moved_point(Bone bone, vec3 point) {
#ifdef STRETCH
  point = bone.stretch * point;
#endif
  return rotate(bone.turn, point) + bone.shift;
}

vec3 moved_normal(Bone bone, vec3 normal) {
#ifdef STRETCH  // normals follow the cofactors, which keep them upright under uneven scale
  mat3 s = bone.stretch;
  normal = mat3(cross(s[1], s[2]), cross(s[2], s[0]), cross(s[0], s[1])) * normal * sign(s[2].z);
#endif
  return rotate(bone.turn, normal);
}
