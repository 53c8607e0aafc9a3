// What grass grows on: a grid of heights, which a mesh is sampled into.
import * as THREE from 'three';

/**
 * @typedef {object} Heights
 * @property {ArrayLike<number>} heights row after row, toward +z. One that is NaN is a hole.
 * @property {number} columns
 * @property {number} spacing between two of them
 * @property {{ x: number, z: number }} [corner] where the first is; by default they are centred on the origin
 */

const FINEST_SPACING = 0.125;
const MOST_SAMPLES = 1024;
const LARGEST_SIDE = 2048;
/** A slope on which nothing grows. */
const CLIFF = 60000;

/**
 * The top of all its meshes, in the world.
 * @param {THREE.Object3D} object
 * @returns {Heights}
 */
function sampled(object) {
  object.updateWorldMatrix(true, true);
  const { min, max } = new THREE.Box3().setFromObject(object, true);
  if (!(max.x > min.x && max.z > min.z)) throw new Error('The ground has no area when seen from above');
  const spacing = Math.max(FINEST_SPACING, Math.max(max.x - min.x, max.z - min.z) / (MOST_SAMPLES - 1));
  const [columns, rows] = [max.x - min.x, max.z - min.z].map((length) =>
    Math.max(Math.floor(length / spacing + 1e-6) + 1, 2),
  );
  const heights = new Float32Array(columns * rows).fill(NaN);
  const [a, b, c] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
  for (const mesh of /** @type {THREE.Mesh[]} */ (object.getObjectsByProperty('isMesh', true))) {
    const { index, attributes } = mesh.geometry;
    for (let i = 0; i + 2 < ((index ?? attributes.position)?.count ?? 0); i += 3) {
      for (const [k, corner] of [a, b, c].entries()) {
        mesh.getVertexPosition(index?.getX(i + k) ?? i + k, corner).applyMatrix4(mesh.matrixWorld);
        corner.set((corner.x - min.x) / spacing, corner.y, (corner.z - min.z) / spacing);
      }
      const area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
      const [firstX, firstZ] = [Math.min(a.x, b.x, c.x), Math.min(a.z, b.z, c.z)].map((least) =>
        Math.max(Math.ceil(least - 1e-3), 0),
      );
      const [lastX, lastZ] = [
        Math.min(Math.max(a.x, b.x, c.x) + 1e-3, columns - 1),
        Math.min(Math.max(a.z, b.z, c.z) + 1e-3, rows - 1),
      ];
      for (let z = firstZ; z <= lastZ && area !== 0; z++) {
        for (let x = firstX; x <= lastX; x++) {
          const u = ((x - a.x) * (c.z - a.z) - (c.x - a.x) * (z - a.z)) / area;
          const v = ((b.x - a.x) * (z - a.z) - (x - a.x) * (b.z - a.z)) / area;
          const height = a.y + u * (b.y - a.y) + v * (c.y - a.y);
          if (Math.min(u, v, 1 - u - v) > -1e-4 && !(height <= heights[z * columns + x]))
            heights[z * columns + x] = height;
        }
      }
    }
  }
  return { heights, columns, spacing, corner: min };
}

export class Ground {
  /** Whether it has an edge. */
  ends;
  #columns;
  #rows;
  #spacing;
  #corner;
  #texels;
  /** @type {Map<number, [number, number]>} */
  #ranges = new Map();

  /** @param {THREE.Object3D | Heights} [source] level ground without end at y = 0, if there is none */
  constructor(source) {
    const given = source instanceof THREE.Object3D ? sampled(source) : source;
    const { heights, columns, spacing, corner } = given ?? { heights: [0, 0, 0, 0], columns: 2, spacing: 1 };
    const rows = heights.length / columns;
    if (
      !Number.isInteger(rows) ||
      Math.min(rows, columns) < 2 ||
      Math.max(rows, columns) > LARGEST_SIDE ||
      !(spacing > 0)
    )
      throw new Error(
        `The ground needs whole rows of 2 to ${LARGEST_SIDE} heights on each side, and a spacing above 0`,
      );
    this.ends = Boolean(given);
    this.#columns = columns;
    this.#rows = rows;
    this.#spacing = spacing;
    this.#corner = corner ?? { x: (-spacing * (columns - 1)) / 2, z: (-spacing * (rows - 1)) / 2 };

    // As scene/ground.glsl reads them: a height, 0, and its change from one texel to the next along x and z.
    this.#texels = new Float32Array(4 * heights.length);
    let lastHeight = Array.from(heights).find(Number.isFinite) ?? 0;
    for (let i = 0; i < heights.length; i++) {
      const beside = (/** @type {number} */ step, /** @type {boolean} */ inside) =>
        inside && Number.isFinite(heights[i + step]) ? heights[i + step] : heights[i];
      const [left, right] = [beside(-1, i % columns > 0), beside(1, (i + 1) % columns > 0)];
      const [back, front] = [beside(-columns, true), beside(columns, true)];
      lastHeight = [heights[i], left, right, back, front].find(Number.isFinite) ?? lastHeight;
      const isHole = !Number.isFinite(heights[i]);
      this.#texels.set(
        isHole ? [lastHeight, 0, CLIFF, 0] : [lastHeight, 0, (right - left) / 2, (front - back) / 2],
        4 * i,
      );
    }
    this.texture = new THREE.DataTexture(this.#texels, columns, rows, THREE.RGBAFormat, THREE.FloatType);
    this.texture.needsUpdate = true;
    const { x, z } = this.#corner;
    /** The least x and z, then the greatest. */
    this.extent = this.ends ? [x, z, x + spacing * (columns - 1), z + spacing * (rows - 1)] : [-1e9, -1e9, 1e9, 1e9];
  }

  get uniforms() {
    const [width, depth] = [this.#columns * this.#spacing, this.#rows * this.#spacing];
    const { x, z } = this.#corner;
    return {
      u_heights: this.texture,
      u_height_place: [(this.#spacing / 2 - x) / width, (this.#spacing / 2 - z) / depth, 1 / width, 1 / depth],
      u_height_scale: [1, 1 / this.#spacing, 0],
      u_extent: this.extent,
    };
  }

  /**
   * Where a point is among the samples, held within them.
   * @param {number} x
   * @param {number} z
   */
  #placeOf(x, z) {
    const { clamp } = THREE.MathUtils;
    return [
      clamp((x - this.#corner.x) / this.#spacing, 0, this.#columns - 1),
      clamp((z - this.#corner.z) / this.#spacing, 0, this.#rows - 1),
    ];
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    const [u, v] = this.#placeOf(x, z);
    const { lerp } = THREE.MathUtils;
    const along = (/** @type {number} */ row) =>
      lerp(
        this.#texels[4 * (row * this.#columns + Math.floor(u))],
        this.#texels[4 * (row * this.#columns + Math.ceil(u))],
        u % 1,
      );
    return lerp(along(Math.floor(v)), along(Math.ceil(v)), v % 1);
  }

  /**
   * The lowest and highest y on a square of a grid, whose side is a power of two up to 64.
   * @param {number} x
   * @param {number} z
   * @param {number} side
   * @returns {[number, number]}
   */
  rangeOn(x, z, side) {
    const key = this.ends ? (x * 2 ** 22 + z) * 128 + side : 0;
    let range = this.#ranges.get(key);
    if (range) return range;
    range = [Infinity, -Infinity];
    const [first, last] = [this.#placeOf(x, z).map(Math.floor), this.#placeOf(x + side, z + side).map(Math.ceil)];
    for (let row = first[1]; row <= last[1]; row++) {
      for (let column = first[0]; column <= last[0]; column++) {
        const height = this.#texels[4 * (row * this.#columns + column)];
        range[0] = Math.min(range[0], height);
        range[1] = Math.max(range[1], height);
      }
    }
    if (this.#ranges.size > 200_000) this.#ranges.clear();
    this.#ranges.set(key, range);
    return range;
  }
}
