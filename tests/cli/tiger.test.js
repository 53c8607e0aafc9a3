// zoetrope-tiger from the command line, beside the Khronos validator and three.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import validator from 'gltf-validator';

import { assertRefused, nativeBench, nativePicture, root, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { diagonalOf, largestGap, loadWithThree, poseWithThree, readObj } from '../support/poses.js';

const folder = scratch();
const asset = (name) => path.join(root, 'assets/tiger', `${name}.json`);
const tiger = (...args) => runDemo('tiger', [...args, '--size', '16x16', '--msaa', 0]);

function write(name, rig) {
  const file = path.join(folder, name);
  writeFileSync(file, JSON.stringify({ format: 'zoetrope-rig', version: 1, ...rig }, null, 1));
  return file;
}

function exportPose(...args) {
  const file = path.join(folder, 'pose.obj');
  tiger(...args, '--export-pose', file);
  return readObj(readFileSync(file, 'utf8')).points;
}

async function exportValid(...args) {
  const file = path.join(folder, 'out.glb');
  tiger(...args, '--export-gltf', file);
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  assert.deepEqual([issues.numErrors, issues.numWarnings], [0, 0], JSON.stringify(issues.messages.slice(0, 5)));
  return loadWithThree(file);
}

/** Returns the worst gap as a share of the diagonal. `timesOf` chooses the moments of each clip. */
async function checkAgainstThree(file, timesOf, ...args) {
  const { clips } = JSON.parse(readFileSync(file, 'utf8'));
  const gltf = await exportValid(file, ...args);
  assert.deepEqual(
    gltf.animations.map(({ name }) => name),
    clips.map(({ name }) => name),
  );
  let worst = 0;
  for (const [index, clip] of clips.entries()) {
    assert.ok(Math.abs(gltf.animations[index].duration - clip.duration) < 1e-5);
    for (const time of timesOf(clip)) {
      const ours = exportPose(file, ...args, '--clip', clip.name, '--time', time);
      const share = largestGap(ours, poseWithThree(gltf, index, Math.fround(time))) / diagonalOf(ours);
      assert.ok(share < 0.002, `${clip.name} at ${time}: ${share}`);
      worst = Math.max(worst, share);
    }
  }
  return worst;
}

const atAndBetween = ({ keys, duration }) => [
  keys[keys.length >> 1].time,
  0.29 * duration,
  0.571 * duration,
  0.99 * duration,
];

test('the built-in creatures export validly, and three.js poses them as our shader does', async (t) => {
  for (const name of ['tiger', 'chick']) t.diagnostic(`${name}: ${await checkAgainstThree(asset(name), atAndBetween)}`);
  await checkAgainstThree(asset('tiger'), ({ duration }) => [0.43 * duration], '--mode', 'classic');
});

test('a rig of 200 parts works, with steps and turns of more than 180 degrees', async () => {
  const parts = Array.from({ length: 200 }, (_, i) => ({
    name: `part ${i}`,
    parent: i ? `part ${(i - 1) >> 1}` : undefined,
    pivot: [i % 2 ? 30 : -30, 20, i % 3],
    size: [10, 14, 8],
  }));
  const key = (time, curve, turn) => ({
    time,
    curve,
    pose: { rotations: { 'part 0': [0, turn, 0], 'part 5': [-turn, 9, 0] } },
  });
  const keys = [key(0, 'linear', 0), key(1, 'step', 720), key(1.5, 'ease', 90), key(2, 'smooth', 360)];
  const file = write('tree.json', { parts: parts.reverse(), clips: [{ name: 'spin', duration: 2, keys }] });
  await checkAgainstThree(file, () => [0.13, 0.37, 1, 1.499, 1.5, 1.8]);
  const [half, start] = [0.25, 0].map((time) => exportPose(file, '--mode', 'classic', '--time', time).at(-1));
  assert.ok(
    Math.hypot(half.x + start.x + 60, half.z + start.z) < 0.01,
    'a quarter of 720 degrees is a half turn about the root, at x = -30',
  );
});

test('a rig with no clips and no boxes still opens and exports', async () => {
  const file = write('joint.json', { parts: [{ name: 'only' }] });
  await exportValid(file);
  nativePicture('tiger', [file, '--size', '64x64']);
});

test('a pose prints as the key that the file holds, and as C++ that compiles', () => {
  const key = JSON.parse(readFileSync(asset('tiger'), 'utf8')).clips.find(({ name }) => name === 'run').keys[3];
  const printed = JSON.parse(tiger('--clip', 'run', '--time', key.time, '--print-pose'));
  assert.deepEqual(printed, JSON.parse(tiger('--clip', 'run', '--frame', 3, '--print-pose')));
  assert.deepEqual(printed.shift, key.pose.shift);
  for (const [part, angles] of Object.entries(printed.rotations))
    assert.deepEqual(angles, key.pose.rotations[part] ?? [0, 0, 0]);

  const source = tiger('--clip', 'run', '--frame', 3, '--print-pose', '--pose-format', 'cpp');
  const input = `${source}static_assert(pose_rotations[0][0] == float(${key.pose.rotations.body[0]}), "");`;
  execFileSync('c++', ['-fsyntax-only', '-xc++', '-'], { input });
});

test('classic sits down late', () => {
  const pitch = (mode) =>
    JSON.parse(tiger('--mode', mode, '--state', 'sit', '--time', 0.9, '--print-pose')).rotations.body[0];
  assert.equal(pitch('classic'), 0);
  assert.ok(pitch('tuned') < -30);
});

test('bad input gets one line that says where', () => {
  const orphan = write('orphan.json', { parts: [{ name: 'a', parent: 'b' }] });
  assertRefused('tiger', [orphan, '--headless'], /orphan\.json: parts\[0\]\.parent: there is no part named "b"/);
  assertRefused('tiger', ['--clip', 'fly', '--print-pose'], /no clip named "fly"; it has idle, walk/);
  assertRefused('tiger', ['--frame', 99, '--print-pose'], /frames 0 to 19/);
  assertRefused(
    'tiger',
    [path.join(root, 'assets/crowd/tiger.glb'), '--headless'],
    /is a glTF model; this demo takes a rig file/,
  );
});

test('a picture depends on the time alone, the grass can be left out, and a frame allocates nothing', () => {
  const picture = (...args) => nativePicture('tiger', ['--size', '320x180', '--time', 3.3, ...args]);
  const meadow = picture();
  assert.equal(difference(meadow, picture()).largest, 0);
  assert.ok(difference(meadow, picture('--no-grass')).share > 0.2);
  for (const mode of ['classic', 'tuned']) {
    assert.equal(nativeBench('tiger', ['--size', '160x90', '--mode', mode, '--state', 'run'], 10).allocations, 0);
  }
});

test('the committed herd is what the tiger exports', async () => {
  // Compilers round differently, so the herd is compared by its poses and its picture, not byte for byte.
  const file = path.join(root, 'assets/crowd/tiger.glb');
  const [fresh, herd] = [await exportValid('--clips', 'idle,walk,run,seated'), await loadWithThree(file)];
  const outline = ({ animations, parser }) => [
    animations.map(({ name, duration }) => [name, duration]),
    parser.json.bufferViews[0].byteLength >> 7,
  ];
  assert.deepEqual(outline(herd), outline(fresh));
  for (const [clip, { duration }] of fresh.animations.entries()) {
    for (const share of [0.1, 0.55, 0.8]) {
      const [a, b] = [fresh, herd].map((gltf) => poseWithThree(gltf, clip, share * duration));
      assert.ok(largestGap(a, b) < 0.002 * diagonalOf(a));
    }
  }
  assert.ok(gzipSync(readFileSync(file)).length < 60_000);
});

test('the crowd demo has the herd built in', () => {
  const herd = (...args) => nativePicture('crowd', [...args, '--no-backdrop', '--count', 9, '--size', '160x90']);
  assert.equal(difference(herd('--scene', 'tigers'), herd(path.join(root, 'assets/crowd/tiger.glb'))).largest, 0);
});
