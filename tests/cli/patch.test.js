// zoetrope-patch from the command line, against source frames that pngjs reads.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { movingSquare, paint, premultiplied, readFrames, speckle, writeFrames } from '../support/frames.js';
import {
  assertRefused,
  nativeBench,
  nativePicture,
  runDemo,
  samples,
  scratch,
  tryDemo,
  withoutSamples,
} from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

const MODES = ['plain', 'classic', 'tuned'];
const frames = movingSquare(12);
const folder = writeFrames(scratch(), frames);

const pack = (args, out = scratch()) => JSON.parse(runDemo('patch', [...args, '--pack', out]));

function assertExports(args, expected) {
  const out = scratch();
  runDemo('patch', [...args, '--export-frames', out]);
  assert.deepEqual(
    readdirSync(out).sort(),
    expected.map((_, i) => `${String(i).padStart(4, '0')}.png`),
  );
  for (const [i, frame] of readFrames(out).entries()) {
    const { largest } = difference(premultiplied(frame), premultiplied(expected[i]));
    assert.ok(largest <= 1, `${args.join(' ')}: frame ${i}`);
  }
}

test('every mode exports the source frames, and so does its pack', () => {
  for (const mode of MODES) {
    assertExports([folder, '--mode', mode], frames);
    const out = scratch();
    const figures = pack([folder, '--mode', mode, '--page-size', 100], out);
    assertExports([out], frames);

    const [level] = JSON.parse(readFileSync(path.join(out, 'pack.json'))).levels;
    const pages = [...level.pages, ...(level.index_pages ?? [])].map((name) => readPng(path.join(out, name)));
    assert.equal(
      figures.packed_bytes,
      pages.reduce((sum, page) => sum + page.data.length, 0),
    );
    assert.equal(figures.source_bytes, 90 * 70 * 4 * 12);
  }
});

test('every sample set exports as its source, in every mode', { skip: withoutSamples }, () => {
  const sample = (name) => path.join(samples, 'frames', name);
  const folders = ['godette', 'sylvie-blue', 'eileen', 'apngasm-clock', 'apngasm-gold', 'apngasm-logo/png'];
  const sheet = readPng(sample('aseprite-deliveryman/16x16Deliveryman.png'));
  const cut = (frame) => paint(16, 16, (x, y) => sheet.data.subarray((y * 96 + frame * 16 + x) * 4).subarray(0, 4));
  const raw = (name) => ({ width: 2, height: 2, data: readFileSync(sample(`gif-disposal/${name}.rgba`)) });
  const sets = [
    ...folders.map((name) => [name, readFrames(sample(name))]),
    ['apngasm-logo/apngasm.png', readFrames(sample('apngasm-logo/png'))],
    ['aseprite-deliveryman', [0, 1, 2, 3, 4, 5].map(cut)],
    ['gif-disposal/dispose-restore-background.gif', [0, 1, 2, 3].map((frame) => raw(`animation-erase.${frame}`))],
  ];
  for (const [name, expected] of sets) {
    for (const mode of MODES) assertExports([sample(name), '--mode', mode], expected);
  }
});

test('the built-in character packs to under a quarter, and smaller still in cells', () => {
  const [classic, tuned] = [pack(['--mode', 'classic']), pack([])];
  assert.equal(classic.source_bytes, 512 * 640 * 4 * 50);
  assert.ok(classic.packed_bytes <= classic.source_bytes / 4);
  assert.ok(tuned.packed_bytes < classic.packed_bytes);
});

test('one quad matches plain on screen, and the two wrong ways do not', () => {
  const view = [folder, '--size', '320x240', '--frame', 9, '--zoom', 3.3, '--rotate', 17, '--pan', '0.4,-0.3'];
  const plain = nativePicture('patch', [...view, '--mode', 'plain']);
  const gap = (...args) => difference(nativePicture('patch', [...view, ...args]), plain).largest;
  for (const args of [['--mode', 'classic'], [], ['--borderless'], ['--desktop-gl']]) {
    assert.ok(gap(...args) <= 2, args.join(' '));
  }
  for (const way of ['overdraw', 'nine-quads']) assert.ok(gap('--draw', way) > 20, way);
  assert.ok(gap('--highlight') > 20);

  const isRed = (value, i) => i % 4 === 0 && value > 200;
  const showsRed = (...args) => nativePicture('patch', [...view, '--view', 'difference', ...args]).data.some(isRed);
  assert.ok(!showsRed());
  assert.ok(showsRed('--draw', 'overdraw'));
});

test('--time and --fps choose the frame that --frame holds', () => {
  const picture = (...args) => nativePicture('patch', [folder, '--size', '128x128', ...args]);
  assert.equal(difference(picture('--fps', 10, '--time', 1.75), picture('--frame', 5)).largest, 0);
  assert.ok(difference(picture('--frame', 4), picture('--frame', 5)).largest > 0);
});

test('a frame is one quad, with no allocation', () => {
  for (const mode of MODES) {
    const figures = nativeBench('patch', [folder, '--mode', mode, '--backdrop', 'black', '--size', '64x64'], 5);
    assert.deepEqual([figures.draw_calls, figures.triangles, figures.allocations], [1, 2, 0]);
  }
});

test('frames wider than the GPU allows are drawn in cells and refused whole', () => {
  const wide = movingSquare(2, 2100, 50);
  const input = [writeFrames(scratch(), wide), '--minimum-limits'];
  assertExports(input, wide);
  assertRefused('patch', [...input, '--mode', 'plain', '--headless'], /f1\.png/, /2048/, /tuned/);
});

test('--grid cuts a sheet, and --align takes frames of different sizes', () => {
  const sheet = writeFrames(scratch(), [paint(20, 10, speckle)]);
  assertExports(
    [sheet, '--grid', '2x1'],
    [0, 10].map((left) => paint(10, 10, (x, y) => speckle(left + x, y))),
  );

  const mixed = writeFrames(scratch(), [paint(4, 4, speckle), paint(4, 2, speckle)]);
  assertRefused('patch', [mixed, '--pack', scratch()], /f2\.png: is 4x2/, /f1\.png is 4x4/, /--align/);
  const lowered = paint(4, 4, (x, y) => (y < 2 ? [0, 0, 0, 0] : speckle(x, y - 2)));
  assertExports([mixed, '--align', 'bottom'], [paint(4, 4, speckle), lowered]);
});

test('bad input and bad usage are refused, and earlier output stands', () => {
  const out = scratch();
  pack([folder], out);
  const before = readFileSync(path.join(out, 'pack.json'));
  const broken = writeFrames(scratch(), frames.slice(0, 2));
  writeFileSync(path.join(broken, 'f3.png'), 'not a picture');
  assertRefused('patch', [broken, '--pack', out], /f3\.png/);
  assert.deepEqual(readFileSync(path.join(out, 'pack.json')), before);

  assertRefused('patch', [path.join(folder, 'gone'), '--headless'], /gone: no such file/);
  assertRefused('patch', [folder, '--frame', 12, '--headless'], /no frame 12/);
  assertRefused('patch', [folder, '--tag', 'walk', '--headless'], /no tag "walk"/);
  assertRefused('patch', [folder, '--export-frames', path.join(folder, 'f1.png')], /f1\.png/);
  for (const args of [
    ['--grid', '0x2'],
    ['--align', 'middle'],
    ['--fps', '0'],
  ]) {
    assert.equal(tryDemo('patch', [folder, '--headless', ...args]).status, 2);
  }
});
