// A bake's bone rows, and a bone's matrix on the CPU. shader.js does the same on the GPU.
import * as THREE from 'three';

import { rowAt, rowCount } from './manifest.js';
import { createTexels } from './texels.js';

/** @import { Character, Playback } from './character.js' */
/** @import { Manifest } from './manifest.js' */

const TEXEL_BYTES = 16;
const UNSCALED = new THREE.Vector3(1, 1, 1);

/** The point `p` from the pivot goes to `turn × stretch × p + shift`. */
class BonePose {
  turn = new THREE.Quaternion();
  shift = new THREE.Vector3();
  stretch = new THREE.Matrix4();

  /** @param {THREE.Vector3} point */
  moved(point) {
    return point.clone().applyMatrix4(this.stretch).applyQuaternion(this.turn).add(this.shift);
  }
}

export class Bones {
  #skeleton;
  #pivot;
  #clips;
  #texels;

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
    // The texture begins with a texel for each bone: its origin and its parent, as floats.
    const count = this.#skeleton.length;
    let texels = count;
    this.#clips = manifest.clips.map(({ name, bones }) => {
      if (!bones) throw new Error(`the clip "${name}" has no bone rows`);
      const clip = { ...bones, first: texels, inRow: count * (bones.stretch_unit > 0 ? 2 : 1) };
      texels += clip.inRow * rowCount(bones.steps, bones.stepping);
      return clip;
    });
    const needed = (texels - count) * TEXEL_BYTES;
    if (rows.byteLength !== needed) throw new Error(`has ${rows.byteLength} bytes, and the clips need ${needed}`);
    // One spare row: at the last clip's end the shader still reads the next row, with weight 0.
    this.#texels = createTexels(Uint32Array, 4, texels + 2 * count);
    new Float32Array(this.#texels.data.buffer).set(this.#skeleton.flatMap(({ origin, parent }) => [...origin, parent]));
    this.#texels.data.set(new Uint32Array(rows), 4 * count);
  }

  get uniforms() {
    return {
      vatBones: { value: this.#texels.texture },
      vatBoneCount: { value: this.#skeleton.length },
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
    out[at] = (rows.first + Math.floor(row) * rows.inRow) / this.#skeleton.length;
    out[at + 1] = row - Math.floor(row);
    out[at + 2] = rows.translation_unit;
    out[at + 3] = rows.stretch_unit;
  }

  /**
   * @param {Playback} playback
   * @param {number} bone -1 stands still
   */
  #poseOf({ clip, phase }, bone) {
    const pose = new BonePose();
    if (bone < 0) return pose;
    const rows = this.#clips[clip.index];
    const row = rowAt(rows.steps, rows.stepping, phase);
    const texel = rows.first + Math.floor(row) * rows.inRow + (rows.stretch_unit > 0 ? 2 : 1) * bone;
    const halves = new Int16Array(this.#texels.data.buffer, texel * TEXEL_BYTES);
    const blended = (/** @type {number} */ first) =>
      [0, 2, 4, 6].map((i) => THREE.MathUtils.lerp(halves[first + i], halves[first + i + 8 * rows.inRow], row % 1));

    const length = Math.max(pose.turn.fromArray(blended(1)).length(), 1);
    const dual = new THREE.Quaternion().fromArray(blended(0)).multiply(pose.turn.normalize().clone().conjugate());
    pose.shift.set(dual.x, dual.y, dual.z).multiplyScalar((rows.translation_unit * 32767) / length);
    if (rows.stretch_unit > 0) {
      const [[xx, yy, zz], [xy, xz, yz]] = [blended(9), blended(8)];
      pose.stretch.setFromMatrix3(new THREE.Matrix3(xx, xy, xz, 0, yy, yz, 0, 0, zz).multiplyScalar(rows.stretch_unit));
    }
    return pose;
  }

  /**
   * A bone's turn and place in its parent's frame.
   * @param {Playback} playback
   * @param {number} bone
   */
  #localOf(playback, bone) {
    const { parent, origin } = this.#skeleton[bone];
    const [own, above] = [this.#poseOf(playback, bone), this.#poseOf(playback, parent)];
    const place = own.moved(origin);
    if (parent >= 0) place.sub(above.moved(this.#skeleton[parent].origin));
    const back = above.turn.conjugate();
    return { place: place.applyQuaternion(back), turn: own.turn.premultiply(back) };
  }

  /**
   * What moves the mesh's vertices that follow `bone`.
   * @param {Character} character
   * @param {number} bone
   * @param {THREE.Matrix4} target
   */
  getMatrix({ playing, previous, shareOfPrevious: share }, bone, target) {
    const pose = this.#poseOf(playing, bone);
    if (share > 0) {
      const other = this.#poseOf(previous, bone).stretch.elements;
      pose.stretch.fromArray(pose.stretch.elements.map((value, i) => THREE.MathUtils.lerp(value, other[i], share)));
      pose.turn.identity();
      pose.shift.copy(this.#skeleton[bone].origin).applyMatrix4(pose.stretch).negate();
      for (let above = bone; above >= 0; above = this.#skeleton[above].parent) {
        const [local, faded] = [this.#localOf(playing, above), this.#localOf(previous, above)];
        pose.turn.premultiply(local.turn.slerp(faded.turn, share));
        pose.shift.applyQuaternion(local.turn).add(local.place.lerp(faded.place, share));
      }
    }
    target.compose(pose.moved(this.#pivot.clone().negate()).add(this.#pivot), pose.turn, UNSCALED);
    return target.multiply(pose.stretch);
  }

  dispose() {
    this.#texels.texture.dispose();
  }
}
