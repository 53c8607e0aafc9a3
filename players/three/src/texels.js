// Every clip's rows lie end to end in one integer texture, so that one draw plays any mix of clips.
import * as THREE from 'three';

export const WIDTH_SHIFT = 12;
const WIDTH = 1 << WIDTH_SHIFT;
const MOST_LINES = 16384;

/**
 * Room for `count` texels of `channels` numbers each.
 * @template {Uint8Array | Uint16Array | Uint32Array} Numbers
 * @param {new (length: number) => Numbers} Type
 * @param {2 | 4} channels
 * @param {number} count
 */
export function createTexels(Type, channels, count) {
  const lines = Math.max(Math.ceil(count / WIDTH), 1);
  if (lines > MOST_LINES)
    throw new Error(`needs ${count} texels, and the limit is ${WIDTH * MOST_LINES}; bake it with --storage bones`);
  const data = new Type(WIDTH * lines * channels);
  const bytes = data.BYTES_PER_ELEMENT;
  const type = bytes === 1 ? THREE.UnsignedByteType : bytes === 2 ? THREE.UnsignedShortType : THREE.UnsignedIntType;
  const format = channels === 2 ? THREE.RGIntegerFormat : THREE.RGBAIntegerFormat;
  const texture = new THREE.DataTexture(data, WIDTH, lines, format, type);
  texture.needsUpdate = true;
  return { data, texture };
}
