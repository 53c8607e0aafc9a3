// The 3D demos on other people's meshes and from other cameras.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { assertRefused, nativePicture, samples, scratch, tryDemo, withoutSamples } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { writeTerrain } from '../support/terrain.js';

const folder = scratch();
const small = ['--size', '320x180', '--msaa', 0];
const isRed = (r, g, b) => r > 1.6 * g && r > 1.6 * b;
const isWhite = (r) => r > 128;

/** The share of the pixels in columns `left` to `right` whose colour passes `is`. */
function share({ width, height, data }, is, left = 0, right = width) {
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = left; x < right; x++) count += is(...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3));
  }
  return count / (height * (right - left));
}

test('grass grows on the level half of a mesh, and leaves its cliff bare and in its own colour', async () => {
  const mesh = await writeTerrain(path.join(folder, 'cliff.glb'), 40, (x) => 0.5 - 1.5 * Math.max(x, 0));
  const fromAbove = ['--terrain', mesh, ...small, '--ortho', '--position', '0,0', '--orbit', '0,88,16'];
  const mask = nativePicture('grass', [...fromAbove, '--overlay', 'mask']);
  assert.ok(share(mask, isWhite, 0, 130) > 0.2);
  assert.equal(share(mask, isWhite, 200), 0);
  assert.ok(share(nativePicture('grass', fromAbove), isRed, 200) > 0.95);
  const steeper = nativePicture('grass', [...fromAbove, '--overlay', 'mask', '--slope-limit', 75]);
  assert.ok(share(steeper, isWhite, 200) > 0.2);
});

test('a tiny mesh is enlarged with a warning, and one with no top is refused', async () => {
  const hill = (x, z) => 0.1 * Math.cos(5 * x + z);
  const [tiny, large] = await Promise.all([2, 256].map((side) => writeTerrain(`${folder}/${side}.glb`, side, hill)));
  const [enlarged, asItIs] = [tiny, large].map((mesh) => nativePicture('grass', [mesh, ...small, '--no-grass']));
  assert.ok(difference(enlarged, asItIs).share < 0.01);
  assert.match(tryDemo('grass', [tiny, ...small, '--bench', 1]).stderr, /2\.glb: is 2 units across.*--terrain-size/);

  const point = await writeTerrain(path.join(folder, 'point.glb'), 0, hill);
  assertRefused('grass', ['--terrain', point, '--bench', 1], /point/);
  writeFileSync(path.join(folder, 'text.glb'), 'hills');
  assertRefused('grass', ['--terrain', path.join(folder, 'text.glb'), '--bench', 1], /text\.glb/);
});

test('the camera starts in the grass of a real terrain', { skip: withoutSamples }, () => {
  const mesh = path.join(samples, 'terrain/mountains/Mountains.gltf');
  assert.ok(share(nativePicture('grass', ['--terrain', mesh, ...small, '--overlay', 'mask']), isWhite) > 0.2);
});

test('blades reach a high camera, a long lens and an orthographic view, as far as --range lets them', () => {
  const cover = (...args) => share(nativePicture('grass', [...small, '--overlay', 'mask', ...args]), isWhite);
  for (const camera of [
    '--orbit 20,40,30',
    '--orbit 20,40,90',
    '--orbit 20,15,90 --fov 8',
    '--orbit 20,40,30 --ortho',
  ]) {
    assert.ok(cover(...camera.split(' ')) > 0.3, camera);
  }
  assert.equal(cover('--orbit', '20,40,90', '--range', 20), 0);
});

test("a dropped model's nearest fill a quarter of the picture, and --overview shows them all", async () => {
  const tent = await writeTerrain(
    path.join(folder, 'tent.glb'),
    70,
    (x, z) => 2 - 4 * Math.max(Math.abs(x), Math.abs(z)),
  );
  const picture = (...args) => nativePicture('crowd', [tent, ...small, '--clip', 0, ...args]);
  const tallest = (image) => Math.max(...Array.from({ length: image.width }, (_, x) => share(image, isRed, x, x + 1)));
  const [near, overview] = [picture(), picture('--overview')];
  assert.ok(tallest(near) > 0.25);
  assert.ok(share(near, isRed, 0, 2) > 0, 'the crowd goes on beside the camera');
  assert.ok(share(overview, isRed) > 0.05);
  assert.equal(share(overview, isRed, 0, 2) + share(overview, isRed, 318), 0);
});
