// Making Tiled maps, and comparing our export with tmxrasterizer's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';

import { PNG } from 'pngjs';

import { runDemo, scratch } from './native.js';
import { difference, readPng } from './pictures.js';

/** Whole numbers below `bound`, the same for the same keys. */
export function pick(bound, ...keys) {
  let hash = 2166136261;
  for (const key of keys) hash = Math.imul(hash ^ (hash >>> 15) ^ key, 0x2c1b3c6d);
  return ((hash ^ (hash >>> 13)) >>> 0) % bound;
}

/** `colourAt(x, y)` gives `[r, g, b, a]`. */
export function writeImage(file, width, height, colourAt) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) png.data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  writeFileSync(file, PNG.sync.write(png));
}

export function cells(width, height, gidAt) {
  const gids = new Uint32Array(width * height);
  for (let at = 0; at < gids.length; at++) gids[at] = gidAt(at % width, Math.floor(at / width));
  return gids;
}

export const packed = (gids) => deflateSync(gids, { level: 1 }).toString('base64');

function premultiplied(picture) {
  const { data } = picture;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = Math.round((data[channel] * data[at + 3]) / 255);
  }
  return picture;
}

const folder = scratch();
const latest = new Map();

/** Several sample maps are one large picture in different encodings, so a file that has not changed is read once. */
function read(file) {
  const bytes = readFileSync(file);
  if (!latest.get(file)?.bytes.equals(bytes)) latest.set(file, { bytes, picture: premultiplied(readPng(bytes)) });
  return latest.get(file).picture;
}

export function exported(map, ...options) {
  runDemo('parallax', [map, '--export-map', path.join(folder, 'ours.png'), ...options]);
  return read(path.join(folder, 'ours.png'));
}

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };

/** For a test's `skip` option. The option that is looked for came with 1.9, as did the right framing. */
export const withOldTiled =
  !spawnSync('tmxrasterizer', ['--help'], { env, encoding: 'utf8' }).stdout?.includes('--hide-tile-layers') &&
  'Tiled before 1.9 frames, tints or loads this differently';

export function rasterized(map, ...options) {
  const file = path.join(folder, 'theirs.png');
  const result = spawnSync('tmxrasterizer', ['--no-smoothing', ...options, map, file], { env, encoding: 'utf8' });
  assert.equal(result.status, 0, result.error?.message ?? result.stderr);
  return read(file);
}

/** Requires the same size, and 99.9% of pixels within the 3 levels of 255 that blending rounds by. */
export function assertMatches(ours, theirs) {
  const { share } = difference(ours, theirs, 3);
  assert.ok(share <= 0.001, `${(share * 100).toFixed(3)}% of pixels differ`);
  return share;
}
