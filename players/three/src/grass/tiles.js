// How far grass reaches and how it thins for a camera, and which tiles of it that camera needs, at which LOD. The
// numbers are those that the shaders were made for: see Zoetrope's grass::Field and grass::choose_tiles.
import * as THREE from 'three';

/** @import { Ground } from './ground.js' */
/** @import { Settings } from './settings.js' */

/**
 * @typedef {object} Tile
 * @property {number} x of its corner, like `z`
 * @property {number} z
 * @property {number} column in the world, like `row`
 * @property {number} row
 * @property {number} quarter -1 for the whole. A tile that is drawn in quarters is also listed whole, with no blades.
 * @property {number} distance at which an ordinary lens would show its nearest blade so small
 * @property {number} lod
 * @property {number} blades those that are numbered below this are drawn
 */

export const TILE_SIDE = 2;
export const THINNING_MARGIN = 1.25;
/** Each LOD's segments, and the distances over which it morphs into the next. */
export const LODS = [
  { segments: 5, morph: [2.2, 3] },
  { segments: 3, morph: [4.5, 5.6] },
  { segments: 2, morph: [7.1, 10] },
  { segments: 1, morph: [1e8, 1e9] },
];

const ROOT_SIDE = 16 * TILE_SIDE;
const TILE_PERIOD = 2 ** 24;
const QUARTERED_WITHIN = 14;
const FARTHEST = 400;
/** The tangent of half its narrowest field of view. */
const ORDINARY_LENS = 0.31;

const _box = new THREE.Box3();
const _grown = new THREE.Box3();

export class Field {
  /** @type {Tile[]} From near to far. */
  tiles = [];
  #frustum;
  #ground;
  #settings;

  /**
   * @param {THREE.Camera} camera
   * @param {Ground} ground
   * @param {Settings} settings
   */
  constructor(camera, ground, settings) {
    this.#ground = ground;
    this.#settings = settings;
    const clip = new THREE.Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum = new THREE.Frustum().setFromProjectionMatrix(clip, camera.coordinateSystem, camera.reversedDepth);
    const lens = camera.projectionMatrix.elements;
    const halfHeight = 1 / Math.abs(lens[5]);
    const onFoot = 0.9 * settings.field_m;
    this.centre = new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld);
    const above = () => this.centre.y - ground.heightAt(this.centre.x, this.centre.z);

    const orthographic = lens[11] === 0;
    this.lodScale = orthographic ? 0 : Math.min(halfHeight / ORDINARY_LENS, 1);
    this.lodOffset = orthographic ? halfHeight / ORDINARY_LENS : 0;
    let seenFrom = above() * this.lodScale;
    let reach = Math.max(onFoot, 5 * seenFrom) / this.lodScale;
    if (orthographic) {
      const forward = camera.getWorldDirection(new THREE.Vector3());
      const steepness = Math.max(Math.abs(forward.y), 0.05);
      for (let step = 0; step < 3; step++) this.centre.addScaledVector(forward, above() / steepness);
      seenFrom = this.lodOffset * steepness;
      reach = Math.max(onFoot, 3 * Math.hypot(1 / lens[0], halfHeight / steepness));
    }
    this.reach = settings.range_m > 0 ? Math.min(settings.range_m, FARTHEST) : Math.min(reach, FARTHEST);
    this.spread = Math.max(Math.max(this.reach * this.lodScale, 2 * this.lodOffset) / onFoot, 1);
    this.fullDensity = (4.5 + 9.5 * THREE.MathUtils.clamp((seenFrom - 2.5) / 8, 0, 1)) * Math.cbrt(this.spread);
    this.bladesInTile = settings.blades * (TILE_SIDE / settings.field_m) ** 2;
    if (!settings.grass || this.lodOffset > FARTHEST) return;

    const [firstX, firstZ] = [this.centre.x, this.centre.z].map(
      (at) => Math.floor((at - this.reach) / ROOT_SIDE) * ROOT_SIDE,
    );
    for (let z = firstZ; z < this.centre.z + this.reach; z += ROOT_SIDE)
      for (let x = firstX; x < this.centre.x + this.reach; x += ROOT_SIDE) this.#descend(x, z, ROOT_SIDE);
    this.tiles.sort((a, b) => a.distance - b.distance);
  }

  /** @param {number} distance */
  #shareAt(distance) {
    return (this.fullDensity / Math.max(distance, this.fullDensity)) ** 1.5;
  }

  /**
   * Sets `_box` round the roots on a square.
   * @param {number} x
   * @param {number} z
   * @param {number} side
   */
  #rootsOn(x, z, side) {
    const [low, high] = this.#ground.rangeOn(x, z, side);
    _box.min.set(x, low, z);
    _box.max.set(x + side, high, z + side);
    return _box;
  }

  /** @param {number} length of the plants that stand in `_box` */
  #isSeen(length) {
    return this.#frustum.intersectsBox(_grown.copy(_box).expandByScalar(length));
  }

  /**
   * @param {number} x
   * @param {number} z
   * @param {number} quarter
   */
  #add(x, z, quarter) {
    const half = TILE_SIDE / 2;
    if (quarter >= 0) this.#rootsOn(x + half * (quarter % 2), z + half * (quarter >> 1), half);
    const distance = _box.distanceToPoint(this.centre) * this.lodScale + this.lodOffset;
    const share = this.#shareAt(distance);
    const isSplit = quarter < 0 && distance < QUARTERED_WITHIN;
    const isDrawn = !isSplit && this.#isSeen(1.5 * this.#settings.height_m + this.#settings.width_m / share);
    const [column, row] = [(x / TILE_SIDE) & (TILE_PERIOD - 1), (z / TILE_SIDE) & (TILE_PERIOD - 1)];
    const lod = LODS.findIndex(({ morph }) => distance < morph[1]);
    const blades = isDrawn ? Math.ceil(this.bladesInTile * Math.min(share * THINNING_MARGIN, 1)) : 0;
    this.tiles.push({ x, z, column, row, quarter, distance, lod, blades });
    for (let part = 0; isSplit && part < 4; part++) this.#add(x, z, part);
  }

  /**
   * @param {number} x
   * @param {number} z
   * @param {number} side
   */
  #descend(x, z, side) {
    const [leastX, leastZ, mostX, mostZ] = this.#ground.extent;
    if (x > mostX || z > mostZ || x + side < leastX || z + side < leastZ) return;
    const { height_m: height, width_m: width } = this.#settings;
    const longest =
      1.55 * height + 0.45 * Math.sqrt(height) + width / this.#shareAt(this.reach * this.lodScale + this.lodOffset);
    if (this.#rootsOn(x, z, side).distanceToPoint(this.centre) >= this.reach || !this.#isSeen(longest)) return;
    if (side === TILE_SIDE) return this.#add(x, z, -1);
    for (let part = 0; part < 4; part++)
      this.#descend(x + (side / 2) * (part % 2), z + (side / 2) * (part >> 1), side / 2);
  }
}
