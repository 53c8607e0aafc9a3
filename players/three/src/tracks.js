// A bake's vertex tracks: offsets from the rest pose, and normals.
import * as THREE from 'three';

import { rowAt, rowCount } from './manifest.js';
import { decodePng } from './png.js';
import { createTexels } from './texels.js';

/** @import { Read } from './bake.js' */
/** @import { ClipEntry, Manifest } from './manifest.js' */

/**
 * @param {ArrayBuffer} png
 * @param {number} needed pixels
 */
function decodePixels(png, needed) {
  const { width, height, rgb } = decodePng(png);
  if (width * height < needed) throw new Error(`has ${width * height} pixels, and its clip needs ${needed}`);
  return rgb;
}

export class Tracks {
  /** @type {{ entry: ClipEntry, firstRow: number, firstNormalRow: number }[]} */
  #clips = [];
  /** An offset is `#least + #unit × code`, in a range that all clips share. */
  #least;
  #unit;
  #positions;
  /** Four for each texel of `#positions`. */
  #codes;
  #normals;
  #counts;

  /** @param {Manifest} manifest */
  constructor(manifest) {
    const range = new THREE.Box3();
    let [rows, normalRows] = [0, 0];
    for (const entry of manifest.clips) {
      this.#clips.push({ entry, firstRow: rows, firstNormalRow: normalRows });
      rows += rowCount(entry.steps, entry.stepping);
      normalRows += rowCount(entry.normal_steps, entry.stepping);
      const corner = new THREE.Vector3().fromArray(entry.offset_min);
      range.expandByPoint(corner).expandByPoint(corner.add(new THREE.Vector3().fromArray(entry.offset_size)));
    }
    this.#least = range.min;
    this.#unit = range.getSize(new THREE.Vector3()).divideScalar(65535).addScalar(1e-30);
    this.#counts = new THREE.Vector2(manifest.position_tracks, manifest.normal_tracks);
    // One spare row: at the last clip's end the shader still reads the next row, with weight 0.
    this.#positions = createTexels(Uint32Array, 2, (rows + 1) * this.#counts.x);
    this.#codes = new Uint16Array(this.#positions.data.buffer);
    this.#normals = createTexels(Uint8Array, 2, (normalRows + 1) * this.#counts.y);
  }

  get uniforms() {
    return {
      vatPositions: { value: this.#positions.texture },
      vatNormals: { value: this.#normals.texture },
      vatTrackCounts: { value: this.#counts },
      vatOffsetLeast: { value: this.#least },
      vatOffsetUnit: { value: this.#unit },
    };
  }

  /** @param {Read} read */
  async load(read) {
    const fills = this.#clips.flatMap(({ entry, firstRow, firstNormalRow }) => [
      this.#counts.x > 0 && this.#loadPositions(read, entry, firstRow),
      this.#counts.y > 0 && this.#loadNormals(read, entry, firstNormalRow),
    ]);
    await Promise.all(fills);
  }

  /**
   * @param {Read} read
   * @param {ClipEntry} entry
   * @param {number} firstRow
   */
  async #loadPositions(read, entry, firstRow) {
    const count = rowCount(entry.steps, entry.stepping) * this.#counts.x;
    const [high, low] = await Promise.all(
      [entry.positions_high, entry.positions_low].map((file) => read(file, (png) => decodePixels(png, count))),
    );
    const codes = this.#codes.subarray(4 * firstRow * this.#counts.x);
    for (let axis = 0; axis < 3; axis++) {
      const unit = this.#unit.getComponent(axis);
      const shift = (entry.offset_min[axis] - this.#least.getComponent(axis)) / unit;
      const scale = entry.offset_size[axis] / 65535 / unit;
      for (let i = 0, at = axis; i < count; i++, at += 3)
        codes[4 * i + axis] = Math.round(shift + scale * (256 * high[at] + low[at]));
    }
  }

  /**
   * @param {Read} read
   * @param {ClipEntry} entry
   * @param {number} firstRow
   */
  async #loadNormals(read, entry, firstRow) {
    const count = rowCount(entry.normal_steps, entry.stepping) * this.#counts.y;
    const pixels = await read(entry.normals, (png) => decodePixels(png, count));
    const codes = this.#normals.data.subarray(2 * firstRow * this.#counts.y);
    for (let i = 0; i < 2 * count; i++) codes[i] = pixels[i + (i >> 1)];
  }

  /**
   * Writes the shader's `vatRows`: the row of positions, its blend, and the row of normals with its blend.
   * @param {number} clip
   * @param {number} phase
   * @param {Float32Array} out
   * @param {number} at
   */
  writeRows(clip, phase, out, at) {
    const { entry, firstRow, firstNormalRow } = this.#clips[clip];
    const row = rowAt(entry.steps, entry.stepping, phase);
    out[at] = firstRow + Math.floor(row);
    out[at + 1] = row - Math.floor(row);
    out[at + 2] = firstNormalRow + rowAt(entry.normal_steps, entry.stepping, phase);
  }

  /**
   * @param {number} clip
   * @param {number} phase
   * @param {number} track
   * @param {THREE.Vector3} target
   */
  getOffset(clip, phase, track, target) {
    const { entry, firstRow } = this.#clips[clip];
    const row = firstRow + rowAt(entry.steps, entry.stepping, phase);
    const from = 4 * (Math.floor(row) * this.#counts.x + track);
    const data = this.#codes;
    for (let axis = 0; axis < 3; axis++)
      target.setComponent(
        axis,
        THREE.MathUtils.lerp(data[from + axis], data[from + axis + 4 * this.#counts.x], row % 1),
      );
    return target.multiply(this.#unit).add(this.#least);
  }

  dispose() {
    this.#positions.texture.dispose();
    this.#normals.texture.dispose();
  }
}
