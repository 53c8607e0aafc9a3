// The meshes of a simulation whose topology changes: a few for each frame.
import * as THREE from 'three';

/** @import { Part } from './bake.js' */
/** @import { FrameEntry, FrameMeshEntry } from './manifest.js' */

/** A vertex is x, y and z in 16 bits, and an octahedral normal in two bytes. */
const VERTEX_BYTES = 8;

/**
 * @param {DataView} vertices
 * @param {FrameEntry} frame
 * @param {FrameMeshEntry} mesh
 */
function unpack(vertices, { origin, unit }, { vertices: count, flat }) {
  const [position, normal] = [0, 1].map(() => new THREE.Float32BufferAttribute(3 * count, 3));
  for (let v = 0, at = 0; v < count; v++, at += VERTEX_BYTES) {
    for (let axis = 0; axis < 3; axis++)
      position.setComponent(v, axis, origin[axis] + unit * vertices.getUint16(at + 2 * axis, true));
    const [x, y] = [vertices.getUint8(at + 6) / 127 - 1, vertices.getUint8(at + 7) / 127 - 1];
    const z = 1 - Math.abs(x) - Math.abs(y);
    normal.setXYZ(v, x + Math.min(z, 0) * Math.sign(x), y + Math.min(z, 0) * Math.sign(y), z);
  }
  const geometry = new THREE.BufferGeometry().setAttribute('position', position);
  return flat ? geometry : geometry.setAttribute('normal', normal);
}

/** @param {ArrayBuffer} srgb */
function toColors(srgb) {
  const linear = (/** @type {number} */ share) => (share < 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const codes = Uint16Array.from(
    new Uint8Array(srgb),
    (byte, i) => 65535 * (i % 4 === 3 ? byte / 255 : linear(byte / 255)),
  );
  return new THREE.BufferAttribute(codes, 4, true);
}

/**
 * @param {ArrayBuffer} bytes
 * @param {FrameEntry[]} frames
 * @param {Part[]} looks one for each material
 * @returns {Part[][]}
 */
export function parseFrames(bytes, frames, looks) {
  let at = 0;
  return frames.map((frame, number) => {
    const take = (/** @type {number} */ size) => {
      if (at + size > bytes.byteLength) throw new Error(`ends within frame ${number}`);
      const piece = bytes.slice(at, at + size);
      at += size + (size % 4);
      return piece;
    };
    return frame.meshes.map((mesh) => {
      const geometry = unpack(new DataView(take(VERTEX_BYTES * mesh.vertices)), frame, mesh);
      if (mesh.colors) geometry.setAttribute('color', toColors(take(4 * mesh.vertices)));
      if (mesh.uvs)
        geometry.setAttribute('uv', new THREE.BufferAttribute(new Float32Array(take(8 * mesh.vertices)), 2));
      geometry.setIndex(new THREE.BufferAttribute(new Uint16Array(take(6 * mesh.triangles)), 1));
      const { material, userData } = looks[mesh.material];
      return Object.assign(new THREE.Mesh(geometry, material), { userData });
    });
  });
}
