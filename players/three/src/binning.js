// Culls a crowd's characters for one camera, and sorts the rest into batches.
import * as THREE from 'three';

import { Batch } from './batch.js';

/** @import { Part } from './bake.js' */
/** @import { Crowd } from './crowd.js' */

/** A character that is smaller on screen changes clip halfway through its crossfade. */
const LEAST_FADING_PIXELS = 32;
/** Stands for the camera's viewport until that has been drawn once. */
const TALL_VIEWPORT = 2160;
const MOST_OUTFITS = 32;

const _matrix = new THREE.Matrix4();
const _frustum = new THREE.Frustum();
const _sphere = new THREE.Sphere();
const _eye = new THREE.Vector3();

export class Binning extends THREE.Object3D {
  viewportHeight = TALL_VIEWPORT;

  /** @type {Map<number, Batch>} */
  #batches = new Map();
  #crowd;
  #partsOf;

  /**
   * @param {Crowd} crowd
   * @param {(lod: number, outfit: number) => Part[]} partsOf a LOD, or of a frame where the bake has those
   */
  constructor(crowd, partsOf) {
    super();
    this.#crowd = crowd;
    this.#partsOf = partsOf;
  }

  /**
   * @param {number} lod
   * @param {number} outfit
   * @param {boolean} fades
   * @param {boolean} stretches
   */
  #batchFor(lod, outfit, fades, stretches) {
    const key = 4 * (lod * MOST_OUTFITS + outfit) + (fades ? 2 : 0) + (stretches ? 1 : 0);
    let batch = this.#batches.get(key);
    if (!batch) {
      batch = new Batch(this.#crowd.bake, this.#partsOf(lod, outfit), { fades, stretches }, this);
      this.#batches.set(key, batch);
      this.add(batch);
    }
    return batch;
  }

  /** @param {THREE.Camera} camera */
  prepare(camera) {
    const crowd = this.#crowd;
    const { bake } = crowd;
    const { projectionMatrix } = camera;
    _matrix.multiplyMatrices(camera.matrixWorldInverse, crowd.matrixWorld);
    _eye.setFromMatrixPosition(_matrix.clone().invert());
    _frustum.setFromProjectionMatrix(
      _matrix.premultiply(projectionMatrix),
      camera.coordinateSystem,
      camera.reversedDepth,
    );
    const orthographic = projectionMatrix.elements[11] === 0;
    const focalPixels = (Math.abs(projectionMatrix.elements[5]) * this.viewportHeight) / 2;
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
      let lod = bake.lods.length - 1;
      while (lod > 0 && bake.lods[lod].error > allowedError) lod--;
      const fades =
        shareOfPrevious > 0 &&
        !bake.frames &&
        2 * _sphere.radius * pixelsInUnit > LEAST_FADING_PIXELS * crowd.pixelError;
      const batch = this.#batchFor(
        bake.frames ? bake.frameAt(playing.phase) : lod,
        character.outfit,
        fades,
        fades ? playing.clip.stretches || previous.clip.stretches : leading.clip.stretches,
      );
      (seen ? batch.seen : batch.casters).push(character);
    }
    for (const batch of this.#batches.values()) batch.upload(crowd);
  }

  dispose() {
    for (const batch of this.#batches.values()) batch.dispose();
  }
}
