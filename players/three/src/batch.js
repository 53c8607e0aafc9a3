// The characters that are drawn together: of one LOD and outfit, and alike in what their shader must do.
import * as THREE from 'three';

import { PosedMesh } from './posed-mesh.js';
import { INSTANCE, INSTANCE_SIZE } from './shader.js';
import { createTexels } from './texels.js';

/** @import { Bake, Part } from './bake.js' */
/** @import { Character } from './character.js' */
/** @import { Traits } from './shader.js' */

const _facing = new THREE.Quaternion();

export class Batch extends THREE.Object3D {
  /** @type {Character[]} */
  seen = [];
  /** @type {Character[]} Out of view, and drawn only into shadow maps. */
  casters = [];

  #meshes;
  #bake;
  #fades;
  #uniforms;
  #instances = new THREE.InstancedInterleavedBuffer(new Float32Array(), INSTANCE_SIZE);
  /** @type {Int16Array | null} The rows of the characters' crossfaded bones. */
  #fadedBones = null;

  /**
   * @param {Bake} bake
   * @param {Part[]} parts
   * @param {Traits} traits
   * @param {{ viewportHeight: number }} view
   */
  constructor(bake, parts, traits, view) {
    super();
    this.#bake = bake;
    this.#fades = traits.fades;
    this.#uniforms = { ...bake.tracks?.uniforms, ...bake.bones?.uniforms };
    this.#meshes = parts.map((part) => new PosedMesh(part, traits, this.#uniforms, view));
    for (const mesh of this.#meshes) this.add(mesh);
  }

  /** @param {number} count */
  #grow(count) {
    const capacity = THREE.MathUtils.ceilPowerOfTwo(count);
    this.#instances = new THREE.InstancedInterleavedBuffer(new Float32Array(INSTANCE_SIZE * capacity), INSTANCE_SIZE);
    for (const { geometry } of this.#meshes) {
      geometry.dispose();
      for (const [name, offset] of Object.entries(INSTANCE))
        geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#instances, 4, offset));
    }
    const { vatBones } = this.#uniforms;
    if (!this.#fades || !this.#bake.bones || !vatBones) return;
    if (this.#fadedBones) vatBones.value.dispose();
    // One spare row, which the shader reads with weight 0.
    const { data, texture } = createTexels(Uint32Array, 4, 2 * this.#bake.bones.count * (capacity + 1));
    this.#fadedBones = new Int16Array(data.buffer);
    vatBones.value = texture;
  }

  /**
   * @param {Character} character
   * @param {number} instance
   */
  #write(character, instance) {
    const out = /** @type {Float32Array} */ (this.#instances.array);
    const at = INSTANCE_SIZE * instance;
    const { tracks, bones, toFront } = this.#bake;
    character.position.toArray(out, at + INSTANCE.vatPlace);
    out[at + INSTANCE.vatPlace + 3] = character.scale;
    _facing.multiplyQuaternions(character.quaternion, toFront).toArray(out, at + INSTANCE.vatFacing);
    character.color.toArray(out, at + INSTANCE.vatTint);
    character.teamColor?.toArray(out, at + INSTANCE.vatTeam);
    out[at + INSTANCE.vatTeam + 3] = character.teamColor ? 1 : 0;

    const { clip, phase } = this.#fades ? character.playing : character.leading;
    tracks?.writeRows(clip.index, phase, out, at + INSTANCE.vatRows);
    if (this.#fadedBones) bones?.writeFaded(character, this.#fadedBones, instance, out, at + INSTANCE.vatBoneRows);
    else bones?.writeRows(clip.index, phase, out, at + INSTANCE.vatBoneRows);
    if (!this.#fades) return;
    const { previous, shareOfPrevious } = character;
    tracks?.writeRows(previous.clip.index, previous.phase, out, at + INSTANCE.vatPreviousRows);
    out[at + INSTANCE.vatPreviousRows + 3] = shareOfPrevious;
  }

  /**
   * Makes `seen` and `casters` the instances.
   * @param {THREE.Object3D} crowd
   */
  upload({ castShadow, receiveShadow, renderOrder, layers }) {
    const [seenCount, casterCount] = [this.seen.length, this.casters.length];
    const count = seenCount + casterCount;
    this.visible = count > 0;
    if (count === 0) return;
    if (count > this.#instances.count) this.#grow(count);
    for (let i = 0; i < count; i++) this.#write(this.seen[i] ?? this.casters[i - seenCount], i);
    this.#instances.clearUpdateRanges();
    this.#instances.addUpdateRange(0, count * INSTANCE_SIZE);
    this.#instances.needsUpdate = true;
    if (this.#fadedBones && this.#uniforms.vatBones) this.#uniforms.vatBones.value.needsUpdate = true;
    for (const mesh of this.#meshes) {
      Object.assign(mesh, { seenCount, casterCount, castShadow, receiveShadow, renderOrder, layers });
      mesh.takeNodes();
    }
  }

  dispose() {
    for (const mesh of this.#meshes) mesh.dispose();
    if (this.#fadedBones) this.#uniforms.vatBones?.value.dispose();
  }
}
