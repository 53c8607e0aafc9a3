// The characters that are drawn together: of one LOD, and alike in what their shader must do.
import * as THREE from 'three';

import { animate } from './shader.js';

/** @import { Bake, Part } from './bake.js' */
/** @import { Character, Playback } from './character.js' */

/** Where each attribute is among an instance's numbers, and its size. */
const ROWS = { vatRows: [0, 3], vatBoneRows: [4, 4], vatPreviousRows: [8, 4], vatPreviousBoneRows: [12, 4] };
const STRIDE = 16;

const _matrix = new THREE.Matrix4();

export class Batch extends THREE.Object3D {
  /** @type {Character[]} */
  seen = [];
  /** @type {Character[]} Out of view, and drawn only into shadow maps. */
  casters = [];

  /** @type {THREE.InstancedMesh<THREE.BufferGeometry, THREE.Material>[]} */
  #meshes = [];
  #bake;
  #fades;
  #buffers = Batch.#allocate(0);
  #seenCount = 0;

  /**
   * @param {Bake} bake
   * @param {Part[]} parts
   * @param {{ fades: boolean, stretches: boolean }} traits
   * @param {(renderer: THREE.WebGLRenderer, camera: THREE.Camera) => void} onDraw
   */
  constructor(bake, parts, traits, onDraw) {
    super();
    this.#bake = bake;
    this.#fades = traits.fades;
    const uniforms = { ...bake.tracks?.uniforms, ...bake.bones?.uniforms };
    for (const part of parts) {
      const geometry = part.geometry.clone();
      const posing = (/** @type {THREE.Material} */ material) => animate(material, geometry, traits, uniforms);
      const material = Object.assign(part.material.clone(), {
        onBeforeCompile: part.material.onBeforeCompile,
        customProgramCacheKey: part.material.customProgramCacheKey,
        vertexColors: geometry.hasAttribute('color'),
        ...(geometry.hasAttribute('normal') ? {} : { flatShading: true }),
      });
      const mesh = new THREE.InstancedMesh(geometry, posing(material), 0);
      mesh.customDepthMaterial = posing(new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }));
      mesh.customDistanceMaterial = posing(new THREE.MeshDistanceMaterial());
      mesh.onBeforeRender = (renderer, _, camera) => onDraw(renderer, camera);
      mesh.onBeforeShadow = () => (mesh.count = this.#seenCount + this.casters.length);
      mesh.onAfterShadow = () => (mesh.count = this.#seenCount);
      // The crowd culls and picks for itself: three.js knows only the rest pose.
      mesh.frustumCulled = false;
      mesh.raycast = () => {};
      this.#meshes.push(mesh);
      this.add(mesh);
    }
  }

  /** @param {number} capacity */
  static #allocate(capacity) {
    const numbers = (/** @type {number} */ size) => new Float32Array(size * capacity);
    return {
      matrices: new THREE.InstancedBufferAttribute(numbers(16), 16).setUsage(THREE.DynamicDrawUsage),
      colors: new THREE.InstancedBufferAttribute(numbers(3), 3).setUsage(THREE.DynamicDrawUsage),
      rows: new THREE.InstancedInterleavedBuffer(numbers(STRIDE), STRIDE).setUsage(THREE.DynamicDrawUsage),
    };
  }

  /** @param {number} count */
  #grow(count) {
    const { matrices, colors, rows } = (this.#buffers = Batch.#allocate(THREE.MathUtils.ceilPowerOfTwo(count)));
    for (const mesh of this.#meshes) {
      mesh.geometry.dispose();
      mesh.dispose();
      Object.assign(mesh, { instanceMatrix: matrices, instanceColor: colors });
      for (const [name, [offset, size]] of Object.entries(ROWS))
        mesh.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(rows, size, offset));
    }
  }

  /**
   * @param {Playback} playback
   * @param {number} at
   */
  #writeRows({ clip, phase }, at) {
    const out = /** @type {Float32Array} */ (this.#buffers.rows.array);
    this.#bake.tracks?.writeRows(clip.index, phase, out, at + ROWS.vatRows[0]);
    this.#bake.bones?.writeRows(clip.index, phase, out, at + ROWS.vatBoneRows[0]);
  }

  /**
   * @param {Character} character
   * @param {number} instance
   */
  #write(character, instance) {
    const { matrices, colors, rows } = this.#buffers;
    character.getMatrix(_matrix).toArray(matrices.array, 16 * instance);
    character.color.toArray(colors.array, 3 * instance);
    this.#writeRows(this.#fades ? character.playing : character.leading, STRIDE * instance);
    if (!this.#fades) return;
    const previous = STRIDE * instance + ROWS.vatPreviousRows[0];
    this.#writeRows(character.previous, previous);
    rows.array[previous + 3] = character.shareOfPrevious;
  }

  /**
   * Makes `seen` and `casters` the instances.
   * @param {THREE.Object3D} crowd
   */
  upload({ castShadow, receiveShadow, renderOrder, layers }) {
    this.#seenCount = this.seen.length;
    const count = this.#seenCount + this.casters.length;
    this.visible = count > 0;
    if (count === 0) return;
    if (count > this.#buffers.rows.count) this.#grow(count);
    for (let i = 0; i < count; i++) this.#write(this.seen[i] ?? this.casters[i - this.#seenCount], i);
    for (const buffer of Object.values(this.#buffers)) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, (count * buffer.array.length) / buffer.count);
      buffer.needsUpdate = true;
    }
    for (const mesh of this.#meshes)
      Object.assign(mesh, { count: this.#seenCount, castShadow, receiveShadow, renderOrder, layers });
  }

  dispose() {
    for (const mesh of this.#meshes) {
      for (const owned of [mesh, mesh.geometry, mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial])
        owned?.dispose();
    }
  }
}
