// The blades and flowers that one camera sees.
import * as THREE from 'three';

import { plantMaterial } from './material.js';
import { BLADES_IN_BATCH, bladesShape, flowerShape, Plants } from './plants.js';
import { Field, LODS, THINNING_MARGIN } from './tiles.js';

/** @import { Grass } from './grass.js' */
/** @import { Ground } from './ground.js' */
/** @import { Tile } from './tiles.js' */

/** Beyond it a flower is one kite. */
const NEAR_FLOWERS = 11;
const FLOWERS = /** @type {const} */ ([
  { amount: 'flowers', petals: 7, PLUME: false },
  { amount: 'plumes', petals: 21, PLUME: true },
]);

/**
 * From 0 to 1.
 * @param {number} seed
 * @param {number} x
 * @param {number} z
 */
function hash(seed, x, z) {
  let bits = Math.imul(x, 0x9e3779b1) + Math.imul(z, 0x632be5ab) + Math.imul(seed + 1, 0x85ebca6b);
  for (const factor of [0x2c1b3c6d, 0x297a2d39]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return (bits >>> 8) / 2 ** 24;
}

/**
 * They grow in drifts, four tiles wide.
 * @param {Tile} tile
 * @param {number} amount
 * @param {number} seed
 */
function flowersIn({ column, row }, amount, seed) {
  const { lerp, smoothstep } = THREE.MathUtils;
  const along = (/** @type {number} */ z) =>
    lerp(hash(seed, column >> 2, z), hash(seed, (column >> 2) + 1, z), (column & 3) / 4);
  const drift = smoothstep(lerp(along(row >> 2), along((row >> 2) + 1), (row & 3) / 4), 0.7 - 0.6 * amount, 1);
  return Math.floor(amount * (34 * drift + 0.8) + hash(seed + 1, column, row));
}

export class View extends THREE.Object3D {
  #grass;
  #ground;
  #blades;
  #flowers;
  /** @type {Record<string, THREE.IUniform>} */
  #uniforms = Object.fromEntries(
    [
      'u_blades_centre',
      'u_reach',
      'u_lod_distance',
      'u_thinning',
      'u_spread',
      'u_blades_per_tile',
      'u_lod_ends',
      'u_environment',
    ].map((name) => [name, { value: 0 }]),
  );

  /**
   * @param {Grass} grass
   * @param {Ground} ground
   * @param {Record<string, string>} glsl
   * @param {boolean} isSparse whether there are places where nothing grows
   * @param {Record<string, THREE.IUniform>} shared
   */
  constructor(grass, ground, glsl, isSparse, shared) {
    super();
    this.#grass = grass;
    this.#ground = ground;
    const uniforms = { ...shared, ...this.#uniforms };
    this.#blades = LODS.map(({ segments, morph }, lod) => {
      const u_morph = { value: [...morph, ...LODS[2].morph] };
      const material = plantMaterial(glsl, 'grass/tuned.vert', { SPARSE: isSparse }, { ...uniforms, u_morph });
      return new Plants(bladesShape(segments, LODS[lod + 1]?.segments ?? 1), material);
    });
    this.#flowers = FLOWERS.map(({ petals, PLUME }) => {
      const material = plantMaterial(glsl, 'grass/flower.vert', { SPARSE: isSparse, PLUME }, uniforms);
      return [petals, 0].map((count) => new Plants(flowerShape(count), material));
    });
    this.add(...this.#flowers.flat(), ...this.#blades);
  }

  /** @param {THREE.Camera} camera */
  prepare(camera) {
    const { settings, receiveShadow, renderOrder, layers } = this.#grass;
    const field = new Field(camera, this.#ground, settings);
    const farFlowers = Math.max(1.3 * settings.field_m, 65);
    let environment = 0;
    this.traverseAncestors((scene) => {
      if (scene instanceof THREE.Scene && scene.environment) environment = scene.environmentIntensity;
    });
    const values = {
      u_blades_centre: field.centre,
      u_reach: field.reach,
      u_lod_distance: [field.lodScale, field.lodOffset],
      u_thinning: [field.fullDensity, THINNING_MARGIN],
      u_spread: field.spread,
      u_blades_per_tile: field.bladesInTile,
      u_lod_ends: [NEAR_FLOWERS, farFlowers],
      u_environment: settings.colors.ambient.map((channel) => channel * environment),
    };
    for (const [name, value] of Object.entries(values)) this.#uniforms[name].value = value;

    const all = /** @type {Plants[]} */ (this.children);
    for (const plants of all) Object.assign(plants, { receiveShadow, renderOrder, layers }).geometry.instanceCount = 0;
    for (const tile of field.tiles) {
      const stride = tile.quarter < 0 ? 1 : 4;
      for (let first = Math.max(tile.quarter, 0); first < tile.blades; first += BLADES_IN_BATCH * stride)
        this.#blades[tile.lod].addBatch(tile, first, stride);
      if (tile.quarter >= 0 || tile.distance >= farFlowers) continue;
      for (const [kind, { amount }] of FLOWERS.entries()) {
        for (let number = flowersIn(tile, settings[amount], 2 * kind); number-- > 0;)
          this.#flowers[kind][tile.distance < NEAR_FLOWERS ? 0 : 1].addBatch(tile, number, 1);
      }
    }
    for (const plants of all) plants.upload();
  }

  dispose() {
    for (const { geometry, material } of /** @type {Plants[]} */ (this.children)) {
      geometry.dispose();
      material.dispose();
    }
  }
}
