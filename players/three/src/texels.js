// Every clip's rows lie end to end in one array texture, so that one draw plays any mix of clips. Its shape is one
// that every device takes.
import * as THREE from 'three';

export const WIDTH_SHIFT = 11;
export const HEIGHT_SHIFT = 10;
const [WIDTH, HEIGHT] = [1 << WIDTH_SHIFT, 1 << HEIGHT_SHIFT];
const MOST_TEXELS = WIDTH * HEIGHT * 256;

/**
 * Room for `count` texels of `channels` numbers each. A shader reads bytes as shares of 255.
 * @template {Uint8Array | Uint32Array} Numbers
 * @param {new (length: number) => Numbers} Type
 * @param {2 | 4} channels
 * @param {number} count
 */
export function createTexels(Type, channels, count) {
  if (count > MOST_TEXELS)
    throw new Error(`needs ${count} texels, and the limit is ${MOST_TEXELS}; bake it with --storage bones`);
  const lines = Math.max(Math.ceil(count / WIDTH), 1);
  const [height, layers] = [Math.min(lines, HEIGHT), Math.ceil(lines / HEIGHT)];
  const data = new Type(WIDTH * height * layers * channels);
  const texture = new THREE.DataArrayTexture(data, WIDTH, height, layers);
  texture.format = THREE.RGFormat;
  if (data instanceof Uint32Array) {
    texture.format = channels === 2 ? THREE.RGIntegerFormat : THREE.RGBAIntegerFormat;
    texture.type = THREE.UnsignedIntType;
  }
  texture.needsUpdate = true;
  return { data, texture };
}
