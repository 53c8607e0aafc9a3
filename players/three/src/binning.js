// Culls a crowd's characters for the camera that is about to draw them, and sorts the rest into batches.
import * as THREE from 'three';

import { Batch } from './batch.js';

/** @import { Part } from './bake.js' */
/** @import { Crowd } from './crowd.js' */

/** A character that is smaller on screen changes clip halfway through its crossfade. */
const LEAST_FADING_PIXELS = 32;
/** Stands for a camera's viewport until that has been drawn once. */
const TALL_VIEWPORT = 2160;

const _matrix = new THREE.Matrix4();
const _frustum = new THREE.Frustum();
const _sphere = new THREE.Sphere();
const _eye = new THREE.Vector3();
const _viewport = new THREE.Vector4();

/** It is a THREE.LOD for the sake of `update`, which the renderer calls before it looks at the children. */
export class Binning extends THREE.LOD {
  /** @type {Map<number, Batch>} */
  #batches = new Map();
  /** @type {WeakMap<THREE.Camera, number>} */
  #viewportHeights = new WeakMap();
  #crowd;
  #partsOfLod;

  /**
   * @param {Crowd} crowd
   * @param {(lod: number) => Part[]} partsOfLod or of a frame, where the bake has those
   */
  constructor(crowd, partsOfLod) {
    super();
    this.#crowd = crowd;
    this.#partsOfLod = partsOfLod;
    this.layers.enableAll();
  }

  /**
   * @param {number} lod
   * @param {boolean} fades
   * @param {boolean} stretches
   */
  #batchFor(lod, fades, stretches) {
    const key = 4 * lod + (fades ? 2 : 0) + (stretches ? 1 : 0);
    let batch = this.#batches.get(key);
    if (!batch) {
      batch = new Batch(this.#crowd.bake, this.#partsOfLod(lod), { fades, stretches }, (renderer, camera) =>
        this.#viewportHeights.set(camera, renderer.getCurrentViewport(_viewport).height),
      );
      this.#batches.set(key, batch);
      this.add(batch);
      batch.updateMatrixWorld(true);
    }
    return batch;
  }

  /** @param {THREE.Camera} camera */
  update(camera) {
    const crowd = this.#crowd;
    const { lods } = crowd.bake;
    const { projectionMatrix } = camera;
    _matrix.multiplyMatrices(camera.matrixWorldInverse, crowd.matrixWorld);
    _eye.setFromMatrixPosition(_matrix.clone().invert());
    _frustum.setFromProjectionMatrix(
      _matrix.premultiply(projectionMatrix),
      camera.coordinateSystem,
      camera.reversedDepth,
    );
    const orthographic = projectionMatrix.elements[11] === 0;
    const focalPixels =
      (Math.abs(projectionMatrix.elements[5]) * (this.#viewportHeights.get(camera) ?? TALL_VIEWPORT)) / 2;
    const worldScale = crowd.matrixWorld.getMaxScaleOnAxis();

    for (const batch of this.#batches.values()) batch.seen.length = batch.casters.length = 0;
    for (const character of crowd.characters) {
      const { playing, previous, shareOfPrevious, leading } = character;
      crowd.getSphere(character, _sphere);
      const seen = !crowd.frustumCulled || _frustum.intersectsSphere(_sphere);
      if (!seen && !crowd.castShadow) continue;

      const nearness = orthographic ? worldScale : 1 / Math.max(_sphere.distanceToPoint(_eye), 1e-20);
      const pixelsInUnit = focalPixels * nearness;
      const allowedError = crowd.pixelError / (pixelsInUnit * character.scale);
      let lod = lods.length - 1;
      while (lod > 0 && lods[lod].error > allowedError) lod--;
      const fades = shareOfPrevious > 0 && 2 * _sphere.radius * pixelsInUnit > LEAST_FADING_PIXELS * crowd.pixelError;
      const batch = this.#batchFor(
        crowd.bake.frames ? crowd.bake.frameAt(playing.phase) : lod,
        fades && !crowd.bake.frames,
        fades ? playing.clip.stretches || previous.clip.stretches : leading.clip.stretches,
      );
      (seen ? batch.seen : batch.casters).push(character);
    }
    for (const batch of this.#batches.values()) batch.upload(crowd);
  }

  /** Frees the batches. They are made again when needed. */
  dispose() {
    for (const batch of this.#batches.values()) batch.dispose();
    this.#batches.clear();
    this.clear();
  }
}
