// Frame animations on disk, for the patch demo's tests and benchmark.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { PNG } from 'pngjs';

import { readPng } from './pictures.js';

/** `colourAt(x, y)` gives `[r, g, b, a]`. */
export function paint(width, height, colourAt) {
  const data = Buffer.alloc(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(colourAt(i % width, Math.floor(i / width)), i * 4);
  return { width, height, data };
}

/** Translucent speckle that depends on its arguments alone. */
export function speckle(x, y, salt = 0) {
  const bits = Math.imul(Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca77) ^ salt, 0x2c1b3c6d);
  return [bits >>> 24, (bits >>> 16) & 255, (bits >>> 8) & 255, (bits >>> 12) & 255];
}

/** Speckle with an empty corner, and a square that moves and changes. */
export const movingSquare = (count, width = 90, height = 70) =>
  Array.from({ length: count }, (_, frame) =>
    paint(width, height, (x, y) => {
      const moving = Math.abs(x - 20 - 3 * frame) < 7 && Math.abs(y - 30) < 7;
      return x > 60 && y > 40 ? [frame, 0, 0, 0] : speckle(x, y, moving ? 977 * (frame + 1) : 0);
    }),
  );

/** As f1.png, f2.png and so on. Returns the folder. */
export function writeFrames(folder, frames, options = {}) {
  mkdirSync(folder, { recursive: true });
  let number = 0;
  for (const frame of frames) writeFileSync(path.join(folder, `f${++number}.png`), PNG.sync.write(frame, options));
  return folder;
}

/** The PNG files of a folder, in the order of their names. */
export const readFrames = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.png'))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => readPng(path.join(folder, name)));

export const premultiplied = ({ width, height, data }) => ({
  width,
  height,
  data: data.map((value, i) => (i % 4 === 3 ? value : Math.round((value * data[i | 3]) / 255))),
});
