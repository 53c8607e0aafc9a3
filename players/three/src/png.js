// Reads a PNG's pixels exactly. A browser would hand them over through a canvas, to which some add noise.
import { unzlibSync } from 'three/addons/libs/fflate.module.js';

/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
const PALETTE = 3;

/**
 * @param {number} left
 * @param {number} above
 * @param {number} corner
 */
function paeth(left, above, corner) {
  const [a, b, c] = [Math.abs(above - corner), Math.abs(left - corner), Math.abs(left + above - 2 * corner)];
  return a <= b && a <= c ? left : b <= c ? above : corner;
}

/**
 * In place. Each line starts with the number of its filter.
 * @param {Uint8Array} bytes
 * @param {number} line its length
 * @param {number} pixel its bytes, or 1
 */
function unfilter(bytes, line, pixel) {
  for (let start = 0; start < bytes.length; start += line) {
    const filter = bytes[start];
    for (let at = start + 1; filter > 0 && at < start + line; at++) {
      const left = at - pixel > start ? bytes[at - pixel] : 0;
      const above = start > 0 ? bytes[at - line] : 0;
      if (filter < 3) bytes[at] += filter === 1 ? left : above;
      else if (filter === 3) bytes[at] += (left + above) >> 1;
      else bytes[at] += paeth(left, above, start > 0 && at - pixel > start ? bytes[at - line - pixel] : 0);
    }
  }
}

/**
 * @param {ArrayBuffer} file
 * @returns {{ width: number, height: number, rgb: Uint8Array }} of 16 bits, the upper 8
 */
export function decodePng(file) {
  const view = new DataView(file);
  if (file.byteLength < 33 || view.getUint32(0) !== 0x89504e47) throw new Error('is not a PNG picture');
  const [width, height, depth, type] = [view.getUint32(16), view.getUint32(20), view.getUint8(24), view.getUint8(25)];
  if (view.getUint8(28) !== 0) throw new Error('is interlaced; save it without that');
  const packed = new Uint8Array(file.byteLength);
  let [packedBytes, palette] = [0, new Uint8Array()];
  for (let at = 8; at + 12 <= file.byteLength; at += 12 + view.getUint32(at)) {
    const name = String.fromCharCode(...new Uint8Array(file, at + 4, 4));
    const data = new Uint8Array(file).subarray(at + 8, at + 8 + view.getUint32(at));
    if (name === 'PLTE') palette = data;
    if (name !== 'IDAT') continue;
    packed.set(data, packedBytes);
    packedBytes += data.length;
  }
  const channels = CHANNELS[type];
  const line = 1 + Math.ceil((width * channels * depth) / 8);
  const bytes = unzlibSync(packed.subarray(0, packedBytes));
  if (!(bytes.length >= line * height)) throw new Error('is cut off');
  unfilter(bytes, line, Math.ceil((channels * depth) / 8));

  const rgb = new Uint8Array(3 * width * height);
  const most = 2 ** Math.min(depth, 8) - 1;
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < 3; channel++) {
        const bit = (x * channels + (channels < 3 ? 0 : channel)) * depth;
        const value = (bytes[y * line + 1 + (bit >> 3)] >> Math.max(8 - depth - (bit & 7), 0)) & most;
        rgb[out++] = type === PALETTE ? palette[3 * value + channel] : (255 * value) / most;
      }
    }
  }
  return { width, height, rgb };
}
