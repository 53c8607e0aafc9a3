// zoetrope-grass on the command line: maps and settings as people save them, and what it refuses.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { PNG } from 'pngjs';

import { assertRefused, nativeBench, nativePicture, runDemo, scratch, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';

const folder = scratch();
const picture = (...args) => nativePicture('grass', ['--size', '320x180', '--msaa', 0, '--blades', 40_000, ...args]);

function write(name, contents) {
  writeFileSync(path.join(folder, name), contents);
  return path.join(folder, name);
}

/** A grey PNG of `value(u, v)`, all three from 0 to 1. */
function writeMap(name, [width, height], bitDepth, value) {
  const samples = new (bitDepth === 16 ? Uint16Array : Uint8Array)(width * height).map((_, i) =>
    Math.round((2 ** bitDepth - 1) * value(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height)),
  );
  const format = { bitDepth, colorType: 0, inputColorType: 0, inputHasAlpha: false };
  return write(name, PNG.sync.write({ width, height, data: Buffer.from(samples.buffer) }, format));
}

const writeSettings = (name, members) =>
  write(name, JSON.stringify({ format: 'zoetrope-grass', version: 1, ...members }));

/** The share of a mask's columns from `left` to `right` that is grass. */
function cover({ width, height, data }, left, right) {
  let covered = 0;
  for (let y = 0; y < height; y++) for (let x = left; x < right; x++) covered += data[4 * (y * width + x)] / 255;
  return covered / (height * (right - left));
}

test('classic draws five triangles for each blade; tuned draws few, in flat memory, without allocating', () => {
  const bench = (args) => nativeBench('grass', ['--size', '160x90', ...args], 1);
  const [bare, classic, tuned, tenfold] = [['--no-grass'], ['--mode', 'classic'], [], ['--blades', 2_500_000]].map(
    bench,
  );
  assert.equal(classic.triangles - bare.triangles, 5 * 250_000);
  assert.ok(tuned.triangles < classic.triangles / 10);
  assert.equal(tenfold.gpu_bytes, tuned.gpu_bytes);
  for (const row of [classic, tuned, tenfold]) assert.equal(row.allocations, 0);
});

test('the picture follows from the time and the seed, on ES and on desktop GL', () => {
  const first = picture('--time', 7);
  assert.equal(difference(first, picture('--time', 7, '--minimum-limits')).largest, 0);
  assert.ok(difference(first, picture('--time', 7, '--desktop-gl')).share < 0.01);
  assert.ok(difference(first, picture('--time', 7, '--seed', 2)).share > 0.1);
});

test('a height map gives the same land at any size, and keeps its 16 bits', () => {
  const hill = (u, v) => 0.4 * Math.sin(5 * u) ** 2 * (1 - v);
  const land = (...args) => picture('--no-grass', '--orbit', '0,12,60', ...args);
  const usual = land('--height-map', writeMap('usual.png', [256, 128], 16, hill));
  assert.ok(difference(usual, land()).mean > 2);
  assert.ok(difference(usual, land('--minimum-limits', writeMap('large.png', [2501, 1250], 16, hill))).mean < 1);
  assert.ok(difference(usual, land(writeMap('coarse.png', [50, 25], 8, hill))).mean < 1.5);

  // All of this slope lies within one step of an 8-bit map.
  const steep = writeSettings('steep.json', { relief_m: 200, map_size_m: 16 });
  const faint = land(
    steep,
    writeMap('faint.png', [16, 16], 16, (u, v) => (100.05 + 0.4 * v) / 255),
  );
  assert.ok(
    difference(
      faint,
      land(
        steep,
        writeMap('dot.png', [1, 1], 8, () => 100 / 255),
      ),
    ).mean > 0.3,
  );
});

test('a density map, by option or by name, decides where grass grows', () => {
  const map = writeMap('east density.png', [300, 7], 8, (u) => (u > 0.5 ? 1 : 0));
  const view = ['--overlay', 'mask', '--orbit', '0,85,10'];
  const mask = picture(...view, '--density-map', map);
  assert.equal(cover(mask, 0, 100), 0);
  assert.ok(cover(mask, 220, 320) > 0.08);
  assert.equal(difference(mask, picture(...view, map)).largest, 0);
});

test('saved settings give the same picture, and options win over them', () => {
  const [saved, again] = ['saved.json', 'again.json'].map((name) => path.join(folder, name));
  const options = ['--preset', 'pampas', '--scroll', '3,1'];
  runDemo('grass', [...options, '--save-settings', saved]);
  const fromWindows = write('windows.json', `\uFEFF${readFileSync(saved, 'utf8').replaceAll('\n', '\r\n')}`);
  assert.equal(difference(picture(fromWindows, '--time', 2), picture(...options, '--time', 2)).largest, 0);

  runDemo('grass', [saved, '--blades', 5000, '--no-grass', '--save-settings', again]);
  const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
  assert.deepEqual(read(again), { ...read(saved), blades: 5000, grass: false });
});

test('bad input gets one line, and wrong usage exit code 2', () => {
  const refused = (args, pattern) => assertRefused('grass', [...args, '--bench', 1], pattern);
  const whole = readFileSync(writeMap('whole.png', [64, 64], 16, (u, v) => u * v));
  refused(['--height-map', write('cut.png', whole.subarray(0, whole.length / 2))], /cut\.png/);
  refused(['--density-map', path.join(folder, 'missing.png')], /missing\.png/);
  refused([write('notes.txt', 'grass')], /notes\.txt: is another kind of file; this demo takes saved settings/);
  refused([writeSettings('tall.json', { height_m: 40 })], /tall\.json: height_m/);
  refused([write('other.json', '{}')], /other\.json/);
  for (const usage of ['--blades 0', '--scroll 1e9,0', '--position 1e30,0', '--mode plain']) {
    assert.equal(tryDemo('grass', [...usage.split(' '), '--bench', 1]).status, 2, usage);
  }
});
