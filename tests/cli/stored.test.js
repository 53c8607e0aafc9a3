// What version 1 wrote must open, whole, in every release. The files under tests/formats/v1 are never regenerated.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { Vector3 } from 'three';

import { poseProject } from '../support/blockbench.js';
import { premultiplied, readFrames } from '../support/frames.js';
import { assertRefused, runDemo, scratch, stored, tryDemo } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import {
  cloudGap,
  diagonalOf,
  exportPose,
  largestGap,
  loadWithThree,
  poseWithThree,
  readObj,
} from '../support/poses.js';
import { splash } from '../support/simulations.js';

const out = path.join(scratch(), 'out');

for (const bake of ['bake', '../v2/bake']) {
  test(`${bake} plays as three.js poses its source`, async () => {
    const source = await loadWithThree(stored('sources/creature.glb'));
    for (const [index, clip] of ['wag', 'hop'].entries()) {
      const truth = poseWithThree(source, index, 0.13);
      const { points } = exportPose(stored(bake), '--clip', clip, '--time', 0.13);
      assert.ok(cloudGap(points, truth) < 0.001 * diagonalOf(truth), clip);
    }
  });
}

test('a version 3 bake plays the frames that it was made from', () => {
  for (const frame of [0, 2]) {
    const { points } = exportPose(stored('../v3/bake'), '--time', frame / 24);
    assert.ok(
      cloudGap(
        points,
        splash(4)(frame).points.map((point) => new Vector3(...point)),
      ) < 1e-4,
    );
  }
});

for (const name of ['meadow.json', 'meadow-with-maps.json']) {
  test(`${name} keeps every value`, () => {
    runDemo('grass', [stored(name), '--size', '16x16', '--save-settings', out]);
    const [before, after] = [stored(name), out].map((file) => JSON.parse(readFileSync(file, 'utf8')));
    const mapOf = ({ name, base64 }) => {
      const { data, width } = readPng(Buffer.from(base64, 'base64'));
      const levels = Array.from({ length: data.length / 4 }, (_, i) =>
        Math.round(((data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) * data[4 * i + 3]) / 765),
      );
      return { name, width, levels };
    };
    for (const key of Object.keys(before).filter((one) => one !== 'version'))
      assert.deepEqual(...[after[key], before[key]].map((value) => (key.endsWith('_map') ? mapOf(value) : value)), key);
  });
}

test('a rig opens without a warning and strikes the same pose', () => {
  const { status, stderr } = tryDemo('tiger', [
    stored('rig.json'),
    '--clip',
    'wag',
    '--time',
    0.2,
    '--export-pose',
    out,
  ]);
  assert.deepEqual([status, stderr], [0, '']);
  const [before, after] = [stored('sources/wag-at-0.2.obj'), out].map((file) => readObj(readFileSync(file, 'utf8')));
  assert.ok(largestGap(before.points, after.points) < 1e-4);
});

test('a version 2 rig plays as three.js plays the project that it was saved from', () => {
  const { status, stderr } = tryDemo('tiger', [stored('../v2/rig.json'), '--time', 0.7, '--export-pose', out]);
  assert.deepEqual([status, stderr], [0, '']);
  const project = JSON.parse(readFileSync(stored('../v2/rig-source.bbmodel'), 'utf8'));
  const truth = poseProject(project, project.animations[0], 0.7);
  assert.ok(cloudGap(readObj(readFileSync(out, 'utf8')).points, truth) < 0.002 * diagonalOf(truth));
});

test('a version 3 rig keeps how its meshes are shaded', () => {
  runDemo('tiger', [stored('../v3/rig.json'), '--size', '16x16', '--export-gltf', out]);
  const file = readFileSync(out);
  const { materials } = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
  assert.deepEqual(
    materials.map((one) => [one.alphaMode, Boolean(one.doubleSided), Boolean(one.emissiveTexture)]),
    [
      ['MASK', true, true],
      ['BLEND', false, false],
    ],
  );
});

for (const layout of ['cells', 'rectangles', 'whole']) {
  test(`a pack of ${layout} gives its source frames`, () => {
    const folder = scratch();
    runDemo('patch', [stored(`pack-${layout}`), '--export-frames', folder]);
    const [before, after] = [stored('sources/frames'), folder].map((frames) => readFrames(frames).map(premultiplied));
    assert.equal(after.length, 3);
    before.forEach((frame, index) => assert.equal(difference(frame, after[index]).largest, 0));
  });
}

test('a newer version of each format is refused', () => {
  const copy = scratch();
  cpSync(stored(''), copy, { recursive: true });
  const files = { crowd: 'bake/bake.json', grass: 'meadow.json', tiger: 'rig.json', patch: 'pack-cells/pack.json' };
  for (const [demo, name] of Object.entries(files)) {
    const file = path.join(copy, name);
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: 99 }));
    assertRefused(demo, [file, '--headless'], new RegExp(name), /version 99/);
  }
});
