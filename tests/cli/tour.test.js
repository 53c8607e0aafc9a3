// --tour and --compare without a window.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { nativeBench, nativePicture, runDemo, stored, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';

const SMALL = ['--size', '200x120', '--msaa', 0];

test("a step draws what its options do, whatever the visitor's were", () => {
  const step = nativePicture('parallax', ['--tour', 6, '--mode', 'plain', '--zoom', 3, '--time', 9, ...SMALL]);
  assert.equal(difference(step, nativePicture('parallax', ['--camera', '1000000000,360', ...SMALL])).largest, 0);
  assert.ok(difference(step, nativePicture('parallax', SMALL)).share > 0.1);
});

test('without a number the tour starts at its first step, and a step that it lacks is wrong usage', () => {
  const first = nativePicture('parallax', ['--tour', 1, ...SMALL]);
  assert.equal(difference(first, nativePicture('parallax', ['--tour', ...SMALL])).largest, 0);
  for (const [args, message] of [
    [['--tour', 9, '--headless'], /has 8 steps/],
    [['--tour', 0], /counted from 1/],
    [['--tour', 1, '--print-pose'], /its own scene/],
  ]) {
    const { status, stderr } = tryDemo('tiger', args);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});

test('--compare counts what --bench does in each mode', () => {
  const scene = [stored('sources/creature.glb'), '--count', 30, '--clip', 0, '--no-backdrop', ...SMALL];
  const table = runDemo('crowd', [...scene, '--compare']);
  for (const mode of ['plain', 'classic', 'tuned']) {
    const bench = nativeBench('crowd', [...scene, '--mode', mode], 2);
    const [, , frame, , , calls, triangles] = table.match(new RegExp(`^\\| ${mode} .*`, 'm'))[0].split('|');
    assert.ok(table.includes(bench.renderer) && Number(frame) > 0);
    assert.equal(Number(calls), bench.draw_calls, mode);
    if (mode !== 'tuned') assert.equal(Number(triangles.replaceAll(',', '')), bench.triangles, mode);
  }
});

test('--compare says when a mode cannot draw the scene', () => {
  const table = runDemo('crowd', [stored('bake'), '--no-backdrop', ...SMALL, '--compare']);
  assert.deepEqual(table.match(/(?<=^\| )[a-z]+(?= \| \d)/gm), ['tuned']);
  assert.match(table, /^plain: This is a finished bake/m);
});
