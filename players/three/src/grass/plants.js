// The meshes that the shaders bend into plants, and the batches of them that one camera draws.
import * as THREE from 'three';

const FIRST_CAPACITY = 256;
export const BLADES_IN_BATCH = 20;

/** @typedef {{ vertices: number[], indices: number[] }} Shape Each vertex is the shader's `a_vertex`. */

/**
 * @param {number} segments
 * @param {number} coarseSegments of the LOD that it morphs into
 * @returns {Shape}
 */
export function bladesShape(segments, coarseSegments) {
  const [vertices, indices] = /** @type {number[][]} */ ([[], []]);
  for (let blade = 0; blade < BLADES_IN_BATCH; blade++) {
    const first = vertices.length / 4;
    for (let vertex = 0; vertex <= 2 * segments; vertex++) {
      const row = vertex >> 1;
      const coarseRow = Math.floor((2 * row * coarseSegments + segments - 1) / (2 * segments));
      vertices.push(blade, row === segments ? 0 : (vertex % 2) * 2 - 1, row / segments, coarseRow / coarseSegments);
    }
    for (let corner = first + 2 * segments - 2; corner >= first; corner--) indices.push(corner, corner + 1, corner + 2);
  }
  return { vertices, indices };
}

/**
 * A kite that stands in for the plant from afar, and if it has `petals`, a stem and a kite for each.
 * @param {number} petals
 * @returns {Shape}
 */
export function flowerShape(petals) {
  const [vertices, indices] = /** @type {number[][]} */ ([[], []]);
  const addStrip = (/** @type {number} */ part, /** @type {number[][]} */ corners) => {
    for (let i = vertices.length / 4, end = i + corners.length - 2; i < end; i++) indices.push(i, i + 1, i + 2);
    for (const [side, along] of corners) vertices.push(part, side, along, 0);
  };
  for (let part = 0; part <= petals; part++)
    addStrip(part, [
      [0, 0],
      [-1, 0.6],
      [1, 0.6],
      [0, 1],
    ]);
  if (petals > 0)
    addStrip(
      -1,
      Array.from({ length: 10 }, (_, i) => [(i % 2) * 2 - 1, (i >> 1) / 4]),
    );
  return { vertices, indices };
}

/** @extends {THREE.Mesh<THREE.InstancedBufferGeometry, THREE.ShaderMaterial>} */
export class Plants extends THREE.Mesh {
  frustumCulled = false;
  #corners = new THREE.InstancedBufferAttribute(new Float32Array(), 2);
  #batches = new THREE.InstancedBufferAttribute(new Int32Array(), 4);

  /**
   * @param {Shape} shape
   * @param {THREE.ShaderMaterial} material
   */
  constructor({ vertices, indices }, material) {
    super(new THREE.InstancedBufferGeometry(), material);
    this.geometry.setAttribute('a_vertex', new THREE.Float32BufferAttribute(vertices, 4)).setIndex(indices);
    this.geometry.boundingSphere = new THREE.Sphere();
    this.geometry.instanceCount = 0;
  }

  raycast() {}

  #grow() {
    const capacity = Math.max(2 * this.#corners.count, FIRST_CAPACITY);
    const [corners, batches] = [new Float32Array(2 * capacity), new Int32Array(4 * capacity)];
    corners.set(this.#corners.array);
    batches.set(this.#batches.array);
    this.geometry.dispose();
    this.geometry.setAttribute('a_tile_corner', (this.#corners = new THREE.InstancedBufferAttribute(corners, 2)));
    this.geometry.setAttribute('a_batch', (this.#batches = new THREE.InstancedBufferAttribute(batches, 4)));
  }

  /**
   * @param {import('./tiles.js').Tile} tile
   * @param {number} first plant
   * @param {number} stride
   */
  addBatch({ x, z, column, row }, first, stride) {
    const batch = this.geometry.instanceCount++;
    if (batch === this.#corners.count) this.#grow();
    this.#corners.setXY(batch, x, z);
    this.#batches.setXYZW(batch, column, row, first, stride);
  }

  upload() {
    this.visible = this.geometry.instanceCount > 0;
    this.#corners.needsUpdate = this.#batches.needsUpdate = true;
  }
}
