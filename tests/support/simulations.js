// Simulations to open, as functions from a frame's number to `{ points, faces, colors? }`, and their files.
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';

import { Euler, Vector3 } from 'three';

const range = (count) => [...Array(count).keys()];

function gridFaces(columns, rows) {
  return range((columns - 1) * (rows - 1)).map((i) => {
    const first = i + Math.floor(i / (columns - 1));
    return [first, first + 1, first + columns + 1, first + columns];
  });
}

/** A flag that is pinned along x = 0. A wave passes in `period` frames. */
export function cloth(columns = 12, rows = 8, period = 23.3) {
  const faces = gridFaces(columns, rows);
  return (frame) => ({
    faces,
    points: range(columns * rows).map((i) => {
      const [x, y] = [(i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)];
      const wave = 5 * x + y - (2 * Math.PI * frame) / period;
      return [2 * x, 1 + 1.2 * y + 0.05 * x * Math.cos(wave), 0.25 * x * Math.sin(wave)];
    }),
  });
}

const CUBE = ['0462', '1375', '0154', '2673', '0231', '4576'].map((face) => [...face].map(Number));

/** A wall of bricks that are thrown, bounce and spin, each its own way. */
export function bricks(count = 12) {
  const faces = range(count).flatMap((brick) => CUBE.map((face) => face.map((corner) => 8 * brick + corner)));
  const side = Math.ceil(Math.sqrt(count));
  return (frame) => ({
    faces,
    points: range(count).flatMap((brick) => {
      const [time, own] = [frame / 24, (k) => Math.sin(12.9 * brick + 78.2 * k)];
      const turn = new Euler(3 * own(1) * time, 2 * own(2) * time, own(3) * time);
      const height = 0.1 + 0.2 * Math.floor(brick / side) * Math.abs(Math.cos(2 * time)) * Math.exp(-time / 3);
      const centre = new Vector3(0.4 * (brick % side) + own(4) * time, height, (1.2 + own(5)) * time);
      return range(8).map((corner) =>
        new Vector3(corner & 1 ? 0.2 : -0.2, corner & 2 ? 0.1 : -0.1, corner & 4 ? 0.1 : -0.1)
          .applyEuler(turn)
          .add(centre)
          .toArray(),
      );
    }),
  });
}

/** A rippling mound that is meshed anew on each frame, and coloured by its height. */
export const splash =
  (detail = 14) =>
  (frame) => {
    const side = detail + (frame % 3);
    const points = range(side * side).map((i) => {
      const [x, z] = [(2 * (i % side)) / (side - 1) - 1, 1 - (2 * Math.floor(i / side)) / (side - 1)];
      const radius = Math.hypot(x, z);
      return [x, Math.exp(-2 * radius ** 2) * (0.9 + 0.6 * Math.cos(6 * radius - frame / 2)), z];
    });
    return { points, faces: gridFaces(side, side), colors: points.map(([, y]) => [40, Math.round(60 + 120 * y), 220]) };
  };

export function objOf({ points, faces }, header = '') {
  const rows = [...points.map((point) => `v ${point.map((value) => value.toFixed(6)).join(' ')}`)];
  return `${header}\n${rows.join('\n')}\n${faces.map((face) => `f ${face.map((i) => i + 1).join(' ')}`).join('\n')}\n`;
}

export function plyOf({ points, faces, colors }, format = 'binary_little_endian') {
  const properties = (type, names) => names.split(' ').map((name) => `property ${type} ${name}`);
  const header = [
    'ply',
    `format ${format} 1.0`,
    `element vertex ${points.length}`,
    ...properties('float', 'x y z'),
    ...(colors ? properties('uchar', 'red green blue') : []),
    `element face ${faces.length}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ].join('\n');
  if (format === 'ascii') {
    const rows = [
      ...points.map((point, i) => [...point, ...(colors?.[i] ?? [])]),
      ...faces.map((face) => [face.length, ...face]),
    ];
    return `${header}${rows.map((row) => row.join(' ')).join('\n')}\n`;
  }
  const body = Buffer.alloc(15 * points.length + 17 * faces.length);
  const order = format.includes('little') ? 'LE' : 'BE';
  let at = 0;
  for (const [i, point] of points.entries()) {
    for (const value of point) at = body[`writeFloat${order}`](value, at);
    for (const value of colors?.[i] ?? []) at = body.writeUInt8(value, at);
  }
  for (const face of faces) {
    at = body.writeUInt8(face.length, at);
    for (const index of face) at = body[`writeInt32${order}`](index, at);
  }
  return Buffer.concat([Buffer.from(header), body.subarray(0, at)]);
}

/** Writes f1.obj or f1.ply and so on, and returns the folder. */
export function writeSequence(folder, simulation, frames, kind = 'obj', detail = undefined) {
  mkdirSync(folder, { recursive: true });
  for (const frame of range(frames))
    writeFileSync(
      path.join(folder, `f${frame + 1}.${kind}`),
      (kind === 'obj' ? objOf : plyOf)(simulation(frame), detail),
    );
  return folder;
}

/** Writes a .pc2, or a .mdd of 30 frames a second, and the first frame beside it as an OBJ file. Returns both. */
export function writeCache(file, simulation, frames, inCacheAxes = (point) => point) {
  const mesh = file.replace(/\.\w+$/, '.obj');
  writeFileSync(mesh, objOf(simulation(0)));
  const isMdd = file.endsWith('.mdd');
  const out = openSync(file, 'w');
  const write = (Type, values) => {
    const bytes = Buffer.from(Type.from(values).buffer);
    writeSync(out, isMdd ? bytes.swap32() : bytes);
  };
  const count = simulation(0).points.length;
  if (isMdd) {
    write(Int32Array, [frames, count]);
    write(
      Float32Array,
      range(frames).map((frame) => (frame + 5) / 30),
    );
  } else {
    writeSync(out, 'POINTCACHE2\0');
    write(Int32Array, [1, count]);
    write(Float32Array, [1, 1]);
    write(Int32Array, [frames]);
  }
  for (const frame of range(frames)) write(Float32Array, simulation(frame).points.flatMap(inCacheAxes));
  closeSync(out);
  return [mesh, file];
}
