// Surveyed heights in zoetrope-grass, read back from the settings that it saves, and where it starts on a mesh.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { PNG } from 'pngjs';

import { nativePicture, root, runDemo, scratch } from '../support/native.js';
import { writeTerrain } from '../support/terrain.js';
import { writeImage } from '../support/tiled.js';

const SIDE = 48;
const file = (name) => path.join(scratch(), name);
const grid = (valueAt) => Array.from({ length: SIDE * SIDE }, (_, i) => valueAt(i % SIDE, Math.floor(i / SIDE)));
const hills = (base, relief) => (x, y) => base + relief * Math.sin(x / 17) * Math.cos(y / 23);

function savedMap(input) {
  const out = file('meadow.json');
  runDemo('grass', [input, '--size', '16x16', '--save-settings', out]);
  return Buffer.from(JSON.parse(readFileSync(out)).height_map.base64, 'base64');
}

function assertLand(input, heightAt, within) {
  const { data } = PNG.sync.read(savedMap(input), { skipRescale: true });
  const heights = grid(heightAt);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const worst = Math.max(...heights.map((height, i) => Math.abs(data[4 * i] / 65535 - (height - low) / (high - low))));
  assert.ok(worst < within, `${input}: ${worst}`);
}

/** One strip, by the TIFF 6 specification. */
function tiff(values, Type = Float32Array, orientation = 1) {
  const tags = {
    256: SIDE,
    257: SIDE,
    258: 8 * Type.BYTES_PER_ELEMENT,
    259: 1,
    262: 1,
    273: 200,
    274: orientation,
    277: 1,
    278: SIDE,
    279: Type.BYTES_PER_ELEMENT * values.length,
    339: Type === Float32Array ? 3 : 1,
  };
  const head = Buffer.alloc(200);
  head.write('II*\0\x08');
  head.writeUInt16LE(Object.keys(tags).length, 8);
  Object.entries(tags).forEach(([tag, value], i) =>
    head.set(new Uint8Array(Uint16Array.of(tag, 3, 1, 0, value, 0).buffer), 10 + 12 * i),
  );
  const name = file('land.tif');
  writeFileSync(name, Buffer.concat([head, new Uint8Array(Type.from(values).buffer)]));
  return name;
}

test('Terrarium and Terrain-RGB tiles give their land', () => {
  const encodings = [(metres) => (metres + 32768) * 256, (metres) => (metres + 10000) * 10];
  for (const land of [hills(300, 40), hills(2000, 700), hills(-20, 150), hills(104, 3)]) {
    for (const encode of encodings) {
      const tile = file('tile.png');
      writeImage(tile, SIDE, SIDE, (x, y) => [
        ...[16, 8, 0].map((shift) => (Math.round(encode(land(x, y))) >> shift) & 255),
        255,
      ]);
      assertLand(tile, land, 0.02);
    }
  }
});

test('a picture in blue and green is not taken for one', () => {
  const picture = file('lake.png');
  writeImage(picture, SIDE, SIDE, (x) => [0, 5 * x, 255 - 2 * x, 255]);
  const { data } = PNG.sync.read(savedMap(picture));
  assert.deepEqual([data[0], data[4 * 40]], [85, 125]);
});

test('voids are filled from the land round them', () => {
  const land = hills(400, 120);
  for (const mark of [NaN, -9999, -32768, -3.4e38, 65535]) {
    const holed = grid((x, y) => (Math.hypot(x - 12, y - 30) < 4 || (x * 7 + y * 3) % 97 === 5 ? mark : land(x, y)));
    assertLand(tiff(holed), land, 0.03);
  }
  assertLand(tiff(grid((x, y) => (y === 9 && x < 2 ? [-9999, -32768][x] : land(x, y)))), land, 0.03);
});

test('a TIFF of unsigned metres gives its land, whichever corner it starts from', () => {
  const land = hills(700, 400);
  for (const Type of [Uint16Array, Uint32Array]) assertLand(tiff(grid(land), Type), land, 0.003);
  const holed = grid((x, y) => (x === 20 && y === 20 ? 65535 : land(x, y)));
  assertLand(tiff(holed, Uint16Array), land, 0.03);
  const last = SIDE - 1;
  for (const [orientation, stored] of [
    [2, (x, y) => land(last - x, y)],
    [3, (x, y) => land(last - x, last - y)],
    [4, (x, y) => land(x, last - y)],
  ])
    assertLand(tiff(grid(stored), Float32Array, orientation), land, 0.003);
});

test("saved settings hold a photo's values, and nothing else of its file", () => {
  const photo = file('photo.jpg');
  const secret = Buffer.from('\xff\xfe\x00\x0c48.85,2.29', 'latin1');
  const jpeg = readFileSync(path.join(root, 'docs/images/grass-maps.jpg'));
  writeFileSync(photo, Buffer.concat([jpeg.subarray(0, 2), secret, jpeg.subarray(2)]));
  const saved = savedMap(photo);
  const chunks = new Set();
  for (let at = 8; at < saved.length; at += 12 + saved.readUInt32BE(at))
    chunks.add(saved.toString('latin1', at + 4, at + 8));
  assert.deepEqual([...chunks], ['IHDR', 'IDAT', 'IEND']);
});

test('the first view of a terrain mesh is mostly land, whichever way it slopes', async () => {
  for (const slope of [(x, z) => 0.15 * z, (x, z) => -0.15 * z, (x) => 0.2 * x, (x, z) => -0.3 * (x * x + z * z)]) {
    const mesh = await writeTerrain(file('land.glb'), 120, slope);
    const { data } = nativePicture('grass', [mesh, '--no-grass', '--size', '96x54']);
    let land = 0;
    for (let i = 0; i < data.length; i += 4) land += data[i] > 1.6 * data[i + 1];
    assert.ok(land > (0.45 * data.length) / 4, `${slope}: ${land / (data.length / 4)}`);
  }
});
