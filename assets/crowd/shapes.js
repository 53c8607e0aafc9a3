// Gathers coloured three.js geometry into glTF primitives.
import { BufferGeometry, Color, Euler, Float32BufferAttribute, Matrix4, Quaternion, Vector3 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** @typedef {[number, number, number]} Triple */
/** @typedef {{ at?: Triple, turn?: Triple, scale?: Triple }} Placement */
/** @typedef {string | ((point: Vector3) => Color)} Paint a colour, or one for each point of the unplaced shape */

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export const blend = (from, to, share) => new Color(from).lerp(new Color(to), Math.min(Math.max(share, 0), 1));

/** @param {Placement} placement */
export function matrixOf({ at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1] }) {
  const rotation = new Quaternion().setFromEuler(new Euler(...turn, 'YXZ'));
  return new Matrix4().compose(new Vector3(...at), rotation, new Vector3(...scale));
}

/**
 * @param {Triple[]} points
 * @param {number[]} indices
 */
export function surface(points, indices) {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(points.flat(), 3)).setIndex(indices);
}

/** Shapes that will share a material. */
export class Shapes {
  /** @type {BufferGeometry[]} */
  #pieces = [];

  /**
   * @param {BufferGeometry} shape
   * @param {Paint} paint
   * @param {Placement[]} placements applied in order
   */
  add(shape, paint, ...placements) {
    const piece = new BufferGeometry().setAttribute('position', shape.getAttribute('position').clone());
    piece.setIndex(shape.index ? [...shape.index.array] : [...Array(piece.getAttribute('position').count).keys()]);
    const positions = piece.getAttribute('position');
    const colors = Array.from({ length: positions.count }, (_, i) =>
      (typeof paint === 'string' ? new Color(paint) : paint(new Vector3().fromBufferAttribute(positions, i))).toArray(),
    );
    piece.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3));
    for (const matrix of placements.map(matrixOf)) {
      piece.applyMatrix4(matrix);
      if (matrix.determinant() < 0) piece.index?.array.reverse();
    }
    this.#pieces.push(mergeVertices(piece));
  }

  /**
   * @param {import('@gltf-transform/core').Document} document
   * @param {import('@gltf-transform/core').Material} material
   * @param {boolean} smooth without normals, a viewer shades each face flat
   */
  toPrimitive(document, material, smooth) {
    const merged = mergeGeometries(this.#pieces);
    // Rounded, so that the file does not depend on the last bit of a sine.
    const values = (/** @type {string} */ name) =>
      Float32Array.from(merged.getAttribute(name).array, (value) => Math.round(value * 4096) / 4096 + 0);
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setIndices(accessor(document, 'SCALAR', Uint16Array.from(merged.index?.array ?? [])))
      .setAttribute('POSITION', accessor(document, 'VEC3', values('position')))
      .setAttribute('COLOR_0', accessor(document, 'VEC3', values('color')));
    if (!smooth) return primitive;
    merged.computeVertexNormals();
    return primitive.setAttribute('NORMAL', accessor(document, 'VEC3', values('normal')));
  }
}

/**
 * @param {import('@gltf-transform/core').Document} document
 * @param {import('@gltf-transform/core').GLTF.AccessorType} type
 * @param {import('@gltf-transform/core').TypedArray} array
 */
export function accessor(document, type, array) {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
}

/**
 * @param {import('@gltf-transform/core').Document} document
 * @param {string} name
 */
export const matte = (document, name) => document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.9);
