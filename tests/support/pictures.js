// Reading and comparing pictures, each `{ width, height, data }` with straight RGBA.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { PNG } from 'pngjs';

export const readPng = (source) => PNG.sync.read(typeof source === 'string' ? readFileSync(source) : source);

/** The mean and largest channel difference, and the share of pixels with one over `threshold`. */
export function difference(a, b, threshold = 16) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let sum = 0;
  let largest = 0;
  let differing = 0;
  for (let pixel = 0; pixel < a.data.length; pixel += 4) {
    let worst = 0;
    for (let i = pixel; i < pixel + 4; i++) {
      const gap = Math.abs(a.data[i] - b.data[i]);
      sum += gap;
      worst = Math.max(worst, gap);
    }
    largest = Math.max(largest, worst);
    if (worst > threshold) differing++;
  }
  return { mean: sum / a.data.length, largest, share: differing / (a.width * a.height) };
}
