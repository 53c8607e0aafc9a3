// The vertex shader's part, and how it gets into three.js's own materials.
import { WIDTH_SHIFT } from './texels.js';

/** @import { BufferGeometry, IUniform, Material } from 'three' */

const TRACKS = /* glsl */ `
attribute ivec2 vatTracks; // of the position and of the normal; negative where that never changes
attribute vec3 vatRows; // see Tracks.writeRows
uniform highp usampler2D vatPositions, vatNormals;
uniform ivec2 vatTrackCounts;
uniform vec3 vatOffsetLeast, vatOffsetUnit;

vec3 vatUnfold(int texel) {
  vec2 point = vec2(texelFetch(vatNormals, vatTexel(texel), 0).xy) / 127.0 - 1.0;
  float z = 1.0 - abs(point.x) - abs(point.y);
  return vec3(point + min(z, 0.0) * sign(point), z);
}

VatPoint vatAlongTracks(VatPoint point, vec3 rows) {
  ivec2 texels = ivec2(rows.xz) * vatTrackCounts + max(vatTracks, 0);
  vec3 from = vec3(texelFetch(vatPositions, vatTexel(texels.x), 0).xyz);
  vec3 to = vec3(texelFetch(vatPositions, vatTexel(texels.x + vatTrackCounts.x), 0).xyz);
  point.position += (vatOffsetLeast + vatOffsetUnit * mix(from, to, rows.y)) * float(vatTracks.x >= 0);
#ifndef FLAT_SHADED
  vec3 stored = mix(vatUnfold(texels.y), vatUnfold(texels.y + vatTrackCounts.y), fract(rows.z));
  point.normal = mix(point.normal, stored, float(vatTracks.y >= 0));
#endif
  return point;
}
`;

const BONES = /* glsl */ `
attribute uvec4 vatInfluences; // bone | weight << 16, or 0 after the last
#ifdef VAT_MORE_INFLUENCES
attribute uvec4 vatMoreInfluences;
#endif
attribute vec4 vatBoneRows, vatPreviousBoneRows; // see Bones.writeRows
uniform highp usampler2D vatBones;
uniform int vatBoneCount;
uniform vec3 vatPivot;

// A bone's transform, which acts on positions measured from the bake's pivot.
struct VatBone {
  vec4 turn;
  vec3 shift;
  mat3 stretch;
};

const VatBone VAT_STILL = VatBone(vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), mat3(1.0));

vec3 vatRotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec4 vatMultiply(vec4 a, vec4 b) { return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }
vec4 vatConjugate(vec4 q) { return vec4(-q.xyz, q.w); }
vec3 vatMoved(VatBone bone, vec3 point) { return vatRotate(bone.turn, bone.stretch * point) + bone.shift; }

// The high and the low halves of a texel, as signed numbers blended between two rows.
mat2x4 vatHalves(int texel, int inRow, float blend) {
  ivec4 from = ivec4(texelFetch(vatBones, vatTexel(texel), 0));
  ivec4 to = ivec4(texelFetch(vatBones, vatTexel(texel + inRow), 0));
  return mat2x4(mix(vec4(from >> 16), vec4(to >> 16), blend), mix(vec4(from << 16), vec4(to << 16), blend) / 65536.0);
}

// A texel is a dual quaternion. In a clip that scales, a second one has scale and shear.
VatBone vatBoneAt(vec4 rows, int number) {
  mat3 stretch = mat3(1.0);
#ifdef VAT_STRETCH
  int inBone = rows.w > 0.0 ? 2 : 1;
#else
  const int inBone = 1;
#endif
  int texel = int(rows.x) * vatBoneCount + inBone * number;
  if (inBone == 2) {
    mat2x4 more = vatHalves(texel + 1, 2 * vatBoneCount, rows.y) * rows.w;
    stretch = mat3(more[0].x, 0.0, 0.0, more[1].x, more[0].y, 0.0, more[1].yz, more[0].z);
  }
  mat2x4 halves = vatHalves(texel, inBone * vatBoneCount, rows.y);
  float toUnit = inversesqrt(max(dot(halves[0], halves[0]), 1.0));
  vec4 turn = halves[0] * toUnit;
  return VatBone(turn, vatMultiply(halves[1], vatConjugate(turn)).xyz * (toUnit * 32767.0 * rows.z), stretch);
}

#ifdef VAT_FADES
// A bone's origin and its parent.
vec4 vatJoint(int number) { return uintBitsToFloat(texelFetch(vatBones, vatTexel(number), 0)); }

// The joint's turn and place in its parent's frame.
VatBone vatLocal(vec4 rows, int number, vec4 joint) {
  VatBone own = vatBoneAt(rows, number);
  vec3 place = vatMoved(own, joint.xyz);
  if (joint.w < 0.0) return VatBone(own.turn, place, own.stretch);
  VatBone parent = vatBoneAt(rows, int(joint.w));
  vec4 back = vatConjugate(parent.turn);
  return VatBone(vatMultiply(back, own.turn), vatRotate(back, place - vatMoved(parent, vatJoint(int(joint.w)).xyz)), own.stretch);
}

vec4 vatSlerp(vec4 a, vec4 b, float share) {
  float cosine = dot(a, b);
  float angle = acos(min(abs(cosine), 0.999));
  return normalize(a * sin((1.0 - share) * angle) + (cosine < 0.0 ? -b : b) * sin(share * angle));
}

// Blends each joint from this one up to the root in its parent's frame, so that limbs keep their length.
VatBone vatBone(int number) {
  VatBone bone = VAT_STILL;
  for (int above = number; above >= 0;) {
    vec4 joint = vatJoint(above);
    VatBone playing = vatLocal(vatBoneRows, above, joint);
    VatBone previous = vatLocal(vatPreviousBoneRows, above, joint);
    if (above == number) {
      bone.stretch = playing.stretch + (previous.stretch - playing.stretch) * vatShare;
      bone.shift = -(bone.stretch * joint.xyz);
    }
    vec4 turn = vatSlerp(playing.turn, previous.turn, vatShare);
    bone.turn = vatMultiply(turn, bone.turn);
    bone.shift = vatRotate(turn, bone.shift) + mix(playing.shift, previous.shift, vatShare);
    above = int(joint.w);
  }
  return bone;
}
#else
VatBone vatBone(int number) { return vatBoneAt(vatBoneRows, number); }
#endif

VatPoint vatSkinned(VatPoint point) {
  vec3 fromPivot = point.position - vatPivot;
  uvec4 influences = vatInfluences;
#ifdef VAT_MORE_INFLUENCES
  uvec4 more = vatMoreInfluences;
#else
  uvec4 more = uvec4(0u);
#endif
  float unskinned = float(influences.x == 0u);
  VatPoint sum = VatPoint(vatPivot + fromPivot * unskinned, point.normal * unskinned);
  do {
    VatBone bone = vatBone(int(influences.x & 0xFFFFu));
    float weight = float(int(influences.x >> 16u)) / 65535.0;
#ifdef VAT_STRETCH // normals follow the cofactors, which keep them upright under uneven scale
    mat3 s = bone.stretch;
    VatPoint stretched = VatPoint(s * fromPivot, mat3(cross(s[1], s[2]), cross(s[2], s[0]), cross(s[0], s[1])) * point.normal * sign(s[2].z));
#else
    VatPoint stretched = VatPoint(fromPivot, point.normal);
#endif
    sum.position += (vatRotate(bone.turn, stretched.position) + bone.shift) * weight;
    sum.normal += vatRotate(bone.turn, stretched.normal) * weight;
    influences = uvec4(influences.yzw, more.x);
    more = uvec4(more.yzw, 0u);
  } while (influences.x != 0u);
  return sum;
}
`;

const POSE = /* glsl */ `
struct VatPoint {
  vec3 position;
  vec3 normal;
};

attribute vec4 vatPreviousRows; // w is the previous clip's share in a crossfade
#define vatShare vatPreviousRows.w

ivec2 vatTexel(int index) { return ivec2(index & ${(1 << WIDTH_SHIFT) - 1}, index >> ${WIDTH_SHIFT}); }

#ifdef VAT_TRACKS
${TRACKS}
#endif
#ifdef VAT_BONES
${BONES}
#endif

VatPoint vatPose() {
  VatPoint rest = VatPoint(position, normal);
  VatPoint point = rest;
#ifdef VAT_TRACKS
  point = vatAlongTracks(rest, vatRows);
#ifdef VAT_FADES
  VatPoint previous = vatAlongTracks(rest, vatPreviousRows.xyz);
  point = VatPoint(mix(point.position, previous.position, vatShare), mix(point.normal, previous.normal, vatShare));
#endif
#endif
#ifdef VAT_BONES
  point = vatSkinned(point);
#endif
  return point;
}
`;

/**
 * Makes a material pose its vertices. Its own `onBeforeCompile` still runs.
 * @template {Material} M
 * @param {M} material
 * @param {BufferGeometry} geometry
 * @param {{ fades: boolean, stretches: boolean }} traits of the characters that it draws
 * @param {Record<string, IUniform>} uniforms
 */
export function animate(material, geometry, { fades, stretches }, uniforms) {
  const defines = Object.entries({
    VAT_TRACKS: geometry.hasAttribute('vatTracks'),
    VAT_BONES: geometry.hasAttribute('vatInfluences'),
    VAT_MORE_INFLUENCES: geometry.hasAttribute('vatMoreInfluences'),
    VAT_FADES: fades,
    VAT_STRETCH: stretches,
  }).reduce((text, [name, used]) => (used ? `${text}#define ${name}\n` : text), '');
  const [ownHook, ownKey] = [material.onBeforeCompile, material.customProgramCacheKey()];
  material.customProgramCacheKey = () => defines + ownKey;
  material.onBeforeCompile = (shader, renderer) => {
    ownHook.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace('void main() {', `${defines}${POSE}void main() {\nVatPoint vatPoint = vatPose();`)
      .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = vatPoint.normal;')
      .replace('#include <begin_vertex>', '$&\ntransformed = vatPoint.position;');
  };
  return material;
}
