// What shader.js does, as nodes for WebGPURenderer.
import * as TSL from 'three/tsl';

import { HEIGHT_SHIFT, WIDTH_SHIFT } from './texels.js';

/** @import { Material } from 'three' */
/** @import { Posing } from './shader.js' */
/** @typedef {any} Node TSL's own types cannot follow attributes and integer textures. */

const {
  attribute,
  cross,
  dot,
  float,
  Fn,
  int,
  ivec2,
  ivec4,
  mat3,
  max,
  mix,
  textureLoad,
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
} = /** @type {Node} */ (TSL);

const instanced = (/** @type {string} */ name) => attribute(name, 'vec4');

/** @type {(q: Node, v: Node) => Node} */
const rotate = (q, v) => v.add(cross(q.xyz, cross(q.xyz, v).add(v.mul(q.w))).mul(2));

/**
 * @param {import('three').IUniform} holder of a texture, which may be replaced
 * @param {Node} index
 */
function texelAt(holder, index) {
  const at = int(index).toVar();
  const column = at.bitAnd(int((1 << WIDTH_SHIFT) - 1));
  const line = at.shiftRight(int(WIDTH_SHIFT)).bitAnd(int((1 << HEIGHT_SHIFT) - 1));
  const texel = textureLoad(holder.value, ivec2(column, line)).depth(at.shiftRight(int(WIDTH_SHIFT + HEIGHT_SHIFT)));
  Object.defineProperty(texel, 'value', { get: () => holder.value });
  return texel.toVar();
}

/**
 * @param {Posing} posing
 * @param {Node} rest its position and its normal
 * @param {Node} rows
 */
function alongTracks({ uniforms }, rest, rows) {
  const tracks = attribute('vatTracks', 'ivec2');
  const counts = ivec2(uniform(uniforms.vatTrackCounts.value));
  const texels = ivec2(rows.xz)
    .mul(counts)
    .add(max(tracks, ivec2(0)))
    .toVar();
  const code = (/** @type {Node} */ index) => {
    const words = texelAt(uniforms.vatPositions, index);
    return vec3(float(words.x.bitAnd(0xffff)), float(words.x.shiftRight(16)), float(words.y));
  };
  const unfold = (/** @type {Node} */ index) => {
    const point = texelAt(uniforms.vatNormals, index)
      .xy.mul(255 / 127)
      .sub(1);
    const z = point.x.abs().add(point.y.abs()).oneMinus();
    return vec3(point.add(point.sign().mul(z.min(0))), z);
  };
  const offset = mix(code(texels.x), code(texels.x.add(counts.x)), rows.y)
    .mul(uniform(uniforms.vatOffsetUnit.value))
    .add(uniform(uniforms.vatOffsetLeast.value));
  const normal = mix(unfold(texels.y), unfold(texels.y.add(counts.y)), rows.z.fract());
  const moves = vec2(tracks).add(1).min(1);
  return { position: rest.position.add(offset.mul(moves.x)), normal: mix(rest.normal, normal, moves.y) };
}

/**
 * @param {Posing} posing
 * @param {Node} point
 */
function skinned({ has, uniforms, mostInfluences }, point) {
  const rows = instanced('vatBoneRows');
  const [count, pivot] = [int(uniform(uniforms.vatBoneCount.value)), uniform(uniforms.vatPivot.value)];
  const inBone = has.STRETCH ? int(rows.w.sign()).add(1).toVar() : int(1);
  const halves = (/** @type {Node} */ index) => {
    const [from, to] = [index, index.add(inBone.mul(count))].map((one) =>
      ivec4(texelAt(uniforms.vatBones, one)).toVar(),
    );
    /** @type {(half: (words: Node) => Node) => Node} */
    const blended = (half) => mix(vec4(half(from)), vec4(half(to)), rows.y).toVar();
    return [
      blended((words) => words.shiftRight(ivec4(16))),
      blended((words) => words.shiftLeft(ivec4(16)).shiftRight(ivec4(16))),
    ];
  };
  const influences = ['vatInfluences', 'vatMoreInfluences'].flatMap((name) =>
    [...'xyzw'].map((slot) => attribute(name, 'uvec4')[slot]),
  );
  const fromPivot = point.position.sub(pivot);
  const unskinned = float(influences[0]).min(1).oneMinus();
  let [position, normal] = [pivot.add(fromPivot.mul(unskinned)), point.normal.mul(unskinned)];
  for (const influence of influences.slice(0, mostInfluences)) {
    const first = int(rows.x)
      .mul(count)
      .add(inBone.mul(int(influence.bitAnd(0xffff))));
    let [own, facing] = [fromPivot, point.normal];
    if (has.STRETCH) {
      const [stored, shear] = halves(first.add(1)).map((half) => half.mul(rows.w));
      const scale = stored.add(rows.w.sign().oneMinus());
      const [x, y, z] = [vec3(scale.x, 0, 0), vec3(shear.x, scale.y, 0), vec3(shear.yz, scale.z)];
      own = mat3(x, y, z).mul(own);
      facing = mat3(cross(y, z), cross(z, x), cross(x, y)).mul(facing).mul(z.z.sign());
    }
    const [real, dual] = halves(first);
    const toUnit = dot(real, real).max(1).inverseSqrt();
    const turn = real.mul(toUnit);
    const shift = dual.xyz
      .mul(turn.w)
      .sub(turn.xyz.mul(dual.w))
      .add(cross(turn.xyz, dual.xyz))
      .mul(toUnit.mul(32767).mul(rows.z));
    const weight = float(influence.shiftRight(16)).div(65535);
    position = position.add(rotate(turn, own).add(shift).mul(weight));
    normal = normal.add(rotate(turn, facing).mul(weight));
  }
  return { position, normal };
}

/**
 * @param {Material} base
 * @param {Posing} posing
 */
export function poseNodes(base, posing) {
  const { has } = posing;
  const { positionGeometry, normalGeometry, normalLocal, materialColor } = /** @type {Node} */ (TSL);
  const positionNode = Fn(() => {
    const rest = { position: positionGeometry, normal: has.NORMALS ? normalGeometry : vec3(0, 1, 0) };
    let point = has.TRACKS ? alongTracks(posing, rest, instanced('vatRows')) : rest;
    if (has.FADES) {
      const rows = instanced('vatPreviousRows');
      const previous = alongTracks(posing, rest, rows);
      point = {
        position: mix(point.position, previous.position, rows.w),
        normal: mix(point.normal, previous.normal, rows.w),
      };
    }
    if (has.BONES) point = skinned(posing, point);
    const [place, facing] = [instanced('vatPlace'), instanced('vatFacing')];
    if (has.NORMALS) normalLocal.assign(rotate(facing, point.normal));
    return place.xyz.add(rotate(facing, point.position.mul(place.w)));
  })();

  // The material multiplies this by the vertex colours, which a team's colour must replace too.
  const painted = vec4(TSL.vertexColor()).rgb.max(1e-3);
  const color = vec4(Reflect.get(base, 'colorNode') ?? materialColor).mul(vec4(varying(instanced('vatTint').xyz), 1));
  const team = varying(instanced('vatTeam'));
  const { r, g, b } = color.rgb.mul(painted);
  const inTeam = vec4(mix(color.rgb, team.rgb.mul(max(r, max(g, b))).div(painted), team.a), color.a);
  return { positionNode, colorNode: has.TEAM ? inTeam : color };
}
