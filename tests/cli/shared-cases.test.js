// The awkward files beside the samples whose right result is a matter of colours, and not of a case.json.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { readFrames } from '../support/frames.js';
import { nativePicture, needSamples, runDemo, scratch, sharedCases } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, readObj } from '../support/poses.js';
import { exported } from '../support/tiled.js';

needSamples();

const inCases = (name) => path.join(sharedCases, name);
const pixel = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
const creature = (name, ...args) => nativePicture('tiger', [inCases(name), '--no-grass', '--size', '120x120', ...args]);
const shareOf = ({ data }, matches) => {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += matches(...data.subarray(i, i + 3));
  return count / (data.length / 4);
};
const isRed = (r, g, b) => r > 1.5 * g && r > 1.5 * b;
const middleOf = (picture) => pixel(picture, picture.width / 2, picture.height / 2);

test('gltf-glass: the red behind the glass shows', () => {
  for (const name of ['blend-0', 'blend-0.1', 'transmission'])
    assert.ok(
      shareOf(nativePicture('crowd', [inCases(`gltf-glass/${name}.gltf`), '--count', 1, '--size', '120x120']), isRed) >
        0.1,
      name,
    );
});

test('bbmodel-molang: the walk strikes the expected pose', () => {
  const out = path.join(scratch(), 'pose.obj');
  runDemo('tiger', [inCases('bbmodel-molang/critter.bbmodel'), '--clip', 'walk', '--time', 0.2, '--export-pose', out]);
  const [ours, right] = [out, inCases('bbmodel-molang/expected-walk-0.2.obj')].map(
    (file) => readObj(readFileSync(file, 'utf8')).points,
  );
  assert.ok(cloudGap(ours, right) < 0.002);
});

test('bbmodel-below-ground: it is shown, and is exported where it was', () => {
  const name = 'bbmodel-below-ground/critter.bbmodel';
  assert.ok(shareOf(creature(name), (r, g, b) => r > g || b > 1.6 * g) > 0.05);
  const out = path.join(scratch(), 'pose.obj');
  runDemo('tiger', [inCases(name), '--time', 0.5, '--export-pose', out]);
  assert.ok(Math.abs(Math.min(...readObj(readFileSync(out, 'utf8')).points.map(({ y }) => y)) + 1.5) < 0.001);
});

test('bbmodel-materials: each is drawn as in Blockbench', () => {
  const [slime, outline, glow, wall, mob] = ['slime', 'outline', 'glow', 'wall', 'mob'].map((name) =>
    creature(`bbmodel-materials/${name}.bbmodel`),
  );
  assert.ok(isRed(...middleOf(slime)) && middleOf(slime)[1] > middleOf(outline)[1] + 30);
  assert.ok(isRed(...middleOf(outline)) && shareOf(outline, (...color) => Math.max(...color) < 20) > 0.02);
  assert.ok(Math.abs(pixel(glow, 45, 60)[0] - pixel(glow, 75, 60)[0]) < 12 && middleOf(glow)[0] > 200);
  const reds = Array.from({ length: 70 }, (_, x) => isRed(...pixel(wall, 25 + x, 57)));
  assert.ok(reds.filter((red, x) => x > 0 && red !== reds[x - 1]).length > 8);
  assert.equal(shareOf(mob, isRed), 0);
});

test('aseprite-hidden-group: the frame is green', () => {
  const folder = scratch();
  runDemo('patch', [inCases('aseprite-hidden-group/z.aseprite'), '--export-frames', folder]);
  assert.deepEqual(pixel(readFrames(folder)[0], 0, 0), [0, 255, 0, 255]);
});

test('height-encodings: both give the land of the equivalent', () => {
  const land = (name) =>
    nativePicture('grass', [
      inCases('height-encodings/settings.json'),
      inCases(`height-encodings/${name}.png`),
      '--no-grass',
      '--size',
      '120x120',
    ]);
  for (const name of ['terrarium', 'terrain-rgb'])
    assert.ok(difference(land(name), land('equivalent')).share < 0.01, name);
});

test('map-empty-middle: the first view shows tiles', () => {
  for (const name of ['level.tmx', 'apart.world'])
    assert.ok(
      shareOf(
        nativePicture('parallax', [inCases(`map-empty-middle/${name}`)]),
        (...color) => Math.max(...color) > 150,
      ) > 0.01,
      name,
    );
});

test('LDtk: partial tiles show, and tiles end with their level', () => {
  for (const mode of ['plain', 'classic', 'tuned']) {
    const partial = exported(inCases('ldtk-partial-tiles/p.ldtk'), '--mode', mode);
    assert.equal(Math.round(shareOf(partial, isRed) * partial.width * partial.height), 40 * 24);
    const overhang = exported(inCases('ldtk-overhang/p.ldtk'), '--mode', mode);
    assert.deepEqual(
      [79, 80].map((x) => isRed(...pixel(overhang, x, 9))),
      [true, false],
    );
  }
});
