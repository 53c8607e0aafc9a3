// Writes small RGBA .aseprite files, by the format's published layout.
import { deflateSync } from 'node:zlib';

const word = (...values) => Buffer.from(Int16Array.from(values).buffer);
const dword = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const zeros = (count) => Buffer.alloc(count);
const text = (name) => Buffer.concat([word(Buffer.byteLength(name)), Buffer.from(name)]);
const sized = (...parts) => Buffer.concat([dword(4 + Buffer.concat(parts).length), ...parts]);

export const layer = ({ visible = true, kind = 0, depth = 0, blend = 0, opacity = 255, flags = 0 } = {}) =>
  sized(word(0x2004, flags | visible, kind, depth, 0, 0, blend, opacity, 0), text('layer'), dword(0));

const celHead = (number, kind, { x = 0, y = 0, opacity = 255, z = 0 }) =>
  Buffer.concat([word(0x2005, number, x, y), Buffer.of(opacity), word(kind, z), zeros(5)]);

export const cel = (number, { width, height, data }, placing = {}) =>
  sized(celHead(number, 2, placing), word(width, height), deflateSync(data));

export const [FLIP_X, FLIP_Y, TRANSPOSE] = [0x80000000, 0x40000000, 0x20000000];

/** One row of tiles. */
export const tileCel = (number, tiles) =>
  sized(
    celHead(number, 3, {}),
    word(tiles.length, 1, 32),
    dword(0x1fffffff, FLIP_X, FLIP_Y, TRANSPOSE),
    zeros(10),
    deflateSync(dword(...tiles)),
  );

/** The empty tile, and one more. */
export function tileset({ width, height, data }) {
  const packed = deflateSync(Buffer.concat([zeros(data.length), data]));
  return sized(word(0x2023), dword(0, 2, 2), word(width, height), zeros(16), text(''), dword(packed.length), packed);
}

export const tags = (...list) =>
  sized(
    word(0x2018, list.length),
    zeros(8),
    ...list.flatMap(({ name, from, to, direction = 0, repeat = 0 }) => [
      word(from, to),
      Buffer.of(direction),
      word(repeat),
      zeros(10),
      text(name),
    ]),
  );

/** The keys are as in Aseprite's JSON. */
export function slice(name, keys) {
  const box = ({ x, y, w, h }) => dword(x, y, w, h);
  const flags = (keys[0].center ? 1 : 0) + (keys[0].pivot ? 2 : 0);
  const fields = keys.flatMap(({ frame, bounds, center, pivot }) => [
    dword(frame),
    box(bounds),
    ...(center ? [box(center)] : []),
    ...(pivot ? [dword(pivot.x, pivot.y)] : []),
  ]);
  return sized(word(0x2022), dword(keys.length, flags, 0), text(name), ...fields);
}

/** Each frame is its duration, then its chunks. */
export const sprite = (width, height, frames, { blendsGroups = false } = {}) =>
  sized(
    word(0xa5e0, frames.length, width, height, 32),
    dword(blendsGroups ? 3 : 1),
    zeros(110),
    ...frames.map(([ms, ...chunks]) => sized(word(0xf1fa, chunks.length, ms, 0), dword(0), ...chunks)),
  );
