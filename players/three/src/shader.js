// The vertex shader's part under WebGLRenderer, and how it gets into any material. nodes.js has the same for
// WebGPURenderer.
import { HEIGHT_SHIFT, WIDTH_SHIFT } from './texels.js';

/** @import { BufferGeometry, IUniform, WebGLProgramParametersWithUniforms } from 'three' */

/**
 * @typedef {{ fades: boolean, stretches: boolean }} Traits Of the characters in a batch.
 * @typedef {object} Posing
 * @property {Record<'TRACKS' | 'BONES' | 'MORE_INFLUENCES' | 'FADES' | 'STRETCH' | 'TEAM' | 'NORMALS', boolean>} has
 * @property {number} mostInfluences on one vertex
 * @property {string} defines
 * @property {Record<string, IUniform>} uniforms
 */

/** Where each attribute of four numbers is among an instance's. */
export const INSTANCE = {
  vatPlace: 0, // position and scale
  vatFacing: 4,
  vatTint: 8,
  vatTeam: 12, // its colour, and 0 for none
  vatBoneRows: 16, // see Bones.writeRows
  vatRows: 20, // see Tracks.writeRows
  vatPreviousRows: 24, // the same, and that clip's share in a crossfade
};
export const INSTANCE_SIZE = 28;

const TRACKS = /* glsl */ `
attribute ivec2 vatTracks; // of the position and of the normal; negative where that never changes
uniform highp usampler2DArray vatPositions;
uniform highp sampler2DArray vatNormals;
uniform ivec2 vatTrackCounts;
uniform vec3 vatOffsetLeast, vatOffsetUnit;

vec3 vatCode(int texel) {
  uvec2 words = texelFetch(vatPositions, vatTexel(texel), 0).xy;
  return vec3(ivec3(words.x & 0xFFFFu, words.x >> 16u, words.y));
}

vec3 vatUnfold(int texel) {
  vec2 point = texelFetch(vatNormals, vatTexel(texel), 0).xy * (255.0 / 127.0) - 1.0;
  float z = 1.0 - abs(point.x) - abs(point.y);
  return vec3(point + min(z, 0.0) * sign(point), z);
}

VatPoint vatAlongTracks(VatPoint point, vec3 rows) {
  ivec2 texels = ivec2(rows.xz) * vatTrackCounts + max(vatTracks, 0);
  vec3 code = mix(vatCode(texels.x), vatCode(texels.x + vatTrackCounts.x), rows.y);
  point.position += (vatOffsetLeast + vatOffsetUnit * code) * float(vatTracks.x >= 0);
#ifdef VAT_NORMALS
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
uniform highp usampler2DArray vatBones;
uniform int vatBoneCount;
uniform vec3 vatPivot;

// A bone's transform, which acts on positions measured from the bake's pivot.
struct VatBone {
  vec4 turn;
  vec3 shift;
  mat3 stretch;
};

vec4 vatMultiply(vec4 a, vec4 b) { return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }
vec4 vatConjugate(vec4 q) { return vec4(-q.xyz, q.w); }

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
    VatBone bone = vatBoneAt(vatBoneRows, int(influences.x & 0xFFFFu));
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

attribute vec4 ${Object.keys(INSTANCE).join(', ')};

ivec3 vatTexel(int index) {
  return ivec3(index & ${(1 << WIDTH_SHIFT) - 1}, (index >> ${WIDTH_SHIFT}) & ${(1 << HEIGHT_SHIFT) - 1}, index >> ${WIDTH_SHIFT + HEIGHT_SHIFT});
}

vec3 vatRotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

#ifdef VAT_TRACKS
${TRACKS}
#endif
#ifdef VAT_BONES
${BONES}
#endif

// In the crowd's space.
VatPoint vatPose() {
  VatPoint rest = VatPoint(position, normal);
  VatPoint point = rest;
#ifdef VAT_TRACKS
  point = vatAlongTracks(rest, vatRows.xyz);
#ifdef VAT_FADES
  VatPoint previous = vatAlongTracks(rest, vatPreviousRows.xyz);
  point = VatPoint(mix(point.position, previous.position, vatPreviousRows.w), mix(point.normal, previous.normal, vatPreviousRows.w));
#endif
#endif
#ifdef VAT_BONES
  point = vatSkinned(point);
#endif
  return VatPoint(vatPlace.xyz + vatRotate(vatFacing, point.position * vatPlace.w), vatRotate(vatFacing, point.normal));
}
`;

/** These hide the attributes of the same names from the rest of main(), whatever that does with them. */
const MAIN = /* glsl */ `
  VatPoint vatPoint = vatPose();
  vec3 position = vatPoint.position, normal = vatPoint.normal;
`;

/** A team's colour replaces a surface's hue, and keeps its brightness. */
const TEAM = /* glsl */ `
  diffuseColor.rgb = mix(diffuseColor.rgb, vatTeamColor.rgb * max(diffuseColor.r, max(diffuseColor.g, diffuseColor.b)), vatTeamColor.a);
`;

/**
 * @param {BufferGeometry} geometry
 * @param {Traits} traits
 * @param {boolean} team whether it takes a team's colour
 * @param {Posing['uniforms']} uniforms
 * @returns {Posing}
 */
export function describePosing(geometry, { fades, stretches }, team, uniforms) {
  const has = {
    TRACKS: geometry.hasAttribute('vatTracks'),
    BONES: geometry.hasAttribute('vatInfluences'),
    MORE_INFLUENCES: geometry.hasAttribute('vatMoreInfluences'),
    FADES: fades && geometry.hasAttribute('vatTracks'),
    STRETCH: stretches,
    TEAM: team,
    NORMALS: geometry.hasAttribute('normal'),
  };
  const defines = Object.entries(has).reduce(
    (text, [name, used]) => (used ? `${text}#define VAT_${name}\n` : text),
    '',
  );
  const slotsIn = (/** @type {string} */ name) =>
    Array.from(geometry.getAttribute(name)?.array ?? []).reduce(
      (most, word, i) => (word ? Math.max(most, (i % 4) + 1) : most),
      0,
    );
  return { has, defines, uniforms, mostInfluences: slotsIn('vatInfluences') + slotsIn('vatMoreInfluences') };
}

/**
 * @param {WebGLProgramParametersWithUniforms} shader
 * @param {Posing} posing
 */
export function poseShader(shader, { has, defines, uniforms }) {
  const main = /void\s+main\s*\(\s*(void\s*)?\)\s*\{/;
  const team = has.TEAM && shader.fragmentShader.includes('<color_fragment>');
  const varying = team ? 'varying vec4 vatTeamColor;\n' : '';
  shader.uniforms = { ...shader.uniforms, ...uniforms };
  shader.vertexShader = shader.vertexShader
    .replace(main, `${defines}${POSE}${varying}$&${MAIN}${team ? 'vatTeamColor = vatTeam;\n' : ''}`)
    .replace('#include <color_vertex>', '$&\n#ifdef USE_COLOR\nvColor.rgb *= vatTint.rgb;\n#endif');
  if (team)
    shader.fragmentShader = shader.fragmentShader
      .replace(main, `${varying}$&`)
      .replace('#include <color_fragment>', `$&${TEAM}`);
}
