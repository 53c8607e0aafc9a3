// A bake's bone rows, and its bones on the CPU, which is where they are crossfaded.
import * as THREE from 'three';

import { rowAt, rowCount } from './manifest.js';
import { createTexels } from './texels.js';

/** @import { Character, Playback } from './character.js' */
/** @import { Manifest } from './manifest.js' */

const TEXEL_BYTES = 16;
const LARGEST_CODE = 32767;
const UNSCALED = new THREE.Vector3(1, 1, 1);
/** Where a stretch's numbers are in a matrix: those of a texel's high halves, then of its low ones. */
const [SCALES, SHEARS] = [
  [0, 4, 8],
  [3, 6, 7],
];

const _turn = new THREE.Quaternion();
const _back = new THREE.Quaternion();
const _point = new THREE.Vector3();

/** The point `p` from the pivot goes to `turn × stretch × p + shift`. */
class BonePose {
  turn = new THREE.Quaternion();
  shift = new THREE.Vector3();
  stretch = new THREE.Matrix3();
  /** Where its joint is. */
  place = new THREE.Vector3();
}

const STILL = new BonePose();
const [_local, _faded] = [new BonePose(), new BonePose()];

/**
 * Gives `target` a joint's turn and place in its parent's frame.
 * @param {BonePose} own
 * @param {BonePose} above
 * @param {BonePose} target
 */
function toLocal(own, above, target) {
  _back.copy(above.turn).conjugate();
  target.turn.multiplyQuaternions(_back, own.turn);
  target.place.subVectors(own.place, above.place).applyQuaternion(_back);
}

export class Bones {
  #skeleton;
  #pivot;
  #clips;
  #texels;
  #halves;
  /** Of the playing clip, of the previous one, and of their blend. */
  #poses;

  /**
   * @param {Manifest} manifest
   * @param {ArrayBuffer} rows
   */
  constructor(manifest, rows) {
    this.#pivot = new THREE.Vector3().fromArray(manifest.pivot ?? []);
    this.#skeleton = (manifest.bones ?? []).map(({ parent, origin }, bone) => {
      if (!(parent < bone)) throw new Error(`the parent of bone ${bone} does not come before it`);
      return { parent, origin: new THREE.Vector3().fromArray(origin).sub(this.#pivot) };
    });
    this.count = this.#skeleton.length;
    this.#poses = [0, 1, 2].map(() => this.#skeleton.map(() => new BonePose()));
    let texels = 0;
    this.#clips = manifest.clips.map(({ name, bones }) => {
      if (!bones) throw new Error(`the clip "${name}" has no bone rows`);
      const clip = { ...bones, first: texels, inRow: this.count * (bones.stretch_unit > 0 ? 2 : 1) };
      texels += clip.inRow * rowCount(bones.steps, bones.stepping);
      return clip;
    });
    const needed = texels * TEXEL_BYTES;
    if (rows.byteLength !== needed) throw new Error(`has ${rows.byteLength} bytes, and the clips need ${needed}`);
    // One spare row: at the last clip's end the shader still reads the next row, with weight 0.
    this.#texels = createTexels(Uint32Array, 4, texels + 2 * this.count);
    this.#texels.data.set(new Uint32Array(rows));
    this.#halves = new Int16Array(this.#texels.data.buffer);
  }

  get uniforms() {
    return {
      vatBones: { value: this.#texels.texture },
      vatBoneCount: { value: this.count },
      vatPivot: { value: this.#pivot },
    };
  }

  /**
   * Writes the shader's `vatBoneRows`: the row, its blend, and the units of translation and stretch.
   * @param {number} clip
   * @param {number} phase
   * @param {Float32Array} out
   * @param {number} at
   */
  writeRows(clip, phase, out, at) {
    const rows = this.#clips[clip];
    const row = rowAt(rows.steps, rows.stepping, phase);
    out[at] = (rows.first + Math.floor(row) * rows.inRow) / this.count;
    out[at + 1] = row - Math.floor(row);
    out[at + 2] = rows.translation_unit;
    out[at + 3] = rows.stretch_unit;
  }

  /**
   * The same for a character in a crossfade, which gets a row of its own.
   * @param {Character} character
   * @param {Int16Array} halves of a texture with two texels for each bone in each row
   * @param {number} row
   * @param {Float32Array} out
   * @param {number} at
   */
  writeFaded(character, halves, row, out, at) {
    const poses = this.#posesOf(character, this.count);
    const stretches = character.playing.clip.stretches || character.previous.clip.stretches;
    let [reach, mostStretch] = [1e-20, 1e-20];
    for (const { shift, stretch } of poses) {
      reach = Math.max(reach, shift.length());
      if (stretches) for (const value of stretch.elements) mostStretch = Math.max(mostStretch, Math.abs(value));
    }
    const [unit, stretchUnit] = [reach / LARGEST_CODE, stretches ? mostStretch / LARGEST_CODE : 0];
    let next = 16 * this.count * row;
    const put = (/** @type {number} */ low, /** @type {number} */ high) => {
      halves[next++] = Math.round(low);
      halves[next++] = Math.round(high);
    };
    for (const { turn, shift, stretch } of poses) {
      _turn.set(shift.x / unit, shift.y / unit, shift.z / unit, 0).multiply(turn.normalize());
      put(_turn.x, turn.x * LARGEST_CODE);
      put(_turn.y, turn.y * LARGEST_CODE);
      put(_turn.z, turn.z * LARGEST_CODE);
      put(_turn.w, turn.w * LARGEST_CODE);
      if (!stretches) continue;
      for (let i = 0; i < 3; i++)
        put(stretch.elements[SHEARS[i]] / stretchUnit, stretch.elements[SCALES[i]] / stretchUnit);
      put(0, 0);
    }
    out[at] = 2 * row;
    out[at + 1] = 0;
    out[at + 2] = unit;
    out[at + 3] = stretchUnit;
  }

  /**
   * @param {Playback} playback
   * @param {BonePose[]} poses
   * @param {number} count of bones, from the first
   */
  #decode({ clip, phase }, poses, count) {
    const rows = this.#clips[clip.index];
    const row = rowAt(rows.steps, rows.stepping, phase);
    const halves = this.#halves;
    let first = 8 * (rows.first + Math.floor(row) * rows.inRow);
    const half = (/** @type {number} */ i) =>
      THREE.MathUtils.lerp(halves[first + i], halves[first + i + 8 * rows.inRow], row % 1);
    for (let bone = 0; bone < count; bone++, first += rows.stretch_unit > 0 ? 16 : 8) {
      const { turn, shift, stretch, place } = poses[bone];
      const length = Math.max(turn.set(half(1), half(3), half(5), half(7)).length(), 1);
      _turn.set(half(0), half(2), half(4), half(6)).multiply(_back.copy(turn.normalize()).conjugate());
      shift.set(_turn.x, _turn.y, _turn.z).multiplyScalar((rows.translation_unit * LARGEST_CODE) / length);
      stretch.identity();
      for (let i = 0; i < 3 && rows.stretch_unit > 0; i++) {
        stretch.elements[SHEARS[i]] = half(8 + 2 * i) * rows.stretch_unit;
        stretch.elements[SCALES[i]] = half(9 + 2 * i) * rows.stretch_unit;
      }
      place.copy(this.#skeleton[bone].origin).applyMatrix3(stretch).applyQuaternion(turn).add(shift);
    }
    return poses;
  }

  /**
   * Each joint is blended in its parent's frame, so that limbs keep their length. Valid until the next call.
   * @param {Character} character
   * @param {number} count of bones, from the first
   */
  #posesOf({ playing, previous, shareOfPrevious: share }, count) {
    const now = this.#decode(playing, this.#poses[0], count);
    if (share === 0) return now;
    const [before, blend] = [this.#decode(previous, this.#poses[1], count), this.#poses[2]];
    for (let bone = 0; bone < count; bone++) {
      const { parent, origin } = this.#skeleton[bone];
      toLocal(now[bone], now[parent] ?? STILL, _local);
      toLocal(before[bone], before[parent] ?? STILL, _faded);
      const [{ turn, shift, stretch, place }, above] = [blend[bone], blend[parent] ?? STILL];
      turn.multiplyQuaternions(above.turn, _local.turn.slerp(_faded.turn, share));
      place.lerpVectors(_local.place, _faded.place, share).applyQuaternion(above.turn).add(above.place);
      for (let i = 0; i < 9; i++)
        stretch.elements[i] = THREE.MathUtils.lerp(
          now[bone].stretch.elements[i],
          before[bone].stretch.elements[i],
          share,
        );
      shift.subVectors(place, _point.copy(origin).applyMatrix3(stretch).applyQuaternion(turn));
    }
    return blend;
  }

  /**
   * What moves the mesh's vertices that follow each bone.
   * @param {Character} character
   * @param {number} count of bones, from the first
   */
  getMatrices(character, count = this.count) {
    return this.#posesOf(character, count)
      .slice(0, count)
      .map(({ turn, shift, stretch }) => {
        _point.copy(this.#pivot).negate().applyMatrix3(stretch).applyQuaternion(turn).add(shift).add(this.#pivot);
        return new THREE.Matrix4()
          .compose(_point, turn, UNSCALED)
          .multiply(new THREE.Matrix4().setFromMatrix3(stretch));
      });
  }

  dispose() {
    this.#texels.texture.dispose();
  }
}
