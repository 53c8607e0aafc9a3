// Saved grass settings reopen as the same picture, for each option that --help lists.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertRefused, nativePicture, runDemo, scratch, stored, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { writeTerrain } from '../support/terrain.js';

const folder = scratch();
const [saved, mesh] = ['meadow.json', 'island.glb'].map((name) => path.join(folder, name));
await writeTerrain(mesh, 40, (x, z) => 0.05 * Math.sin(8 * x) * Math.cos(6 * z));
const SMALL = ['--size', '96x64', '--msaa', 0, '--no-ui'];

/** These say how a run is made, or what it writes. */
const OF_THE_RUN =
  `help version size msaa no-ui tour headless bench no-adapt no-vsync desktop-gl minimum-limits watch-shaders
  screenshot compare save-settings`.split(/\s+/);

/** Each line is saved and reopened together. */
const LINES = [
  '--preset storm --time 3 --paused --speed 2 --seed 7 --wind-shift 1,2,3,4 --scroll 2,1',
  '--height 0.5 --width 0.05 --clumping 0.1 --flowers 1 --plumes 0.9 --wind 0.9 --wind-heading 20 --clouds 0.8 --time 1',
  '--sun-height 8 --sun-heading 90 --visibility 200 --field-size 30 --relief 90 --slope-limit 20 --range 30 --shadows',
  '--lush-color 0,0.5,0 --dry-color 0.5,0,0 --petal-color 0,0,1 --sky-color 1,0,1 --horizon-color 0,1,1',
  '--sun-color 3,0,0 --ambient-color 0,0,1 --position 40,-7.5 --time 2 --fov 30 --orbit 20,15,9 --target 0,2,0',
  '--no-culling --no-thinning --no-simplifying --no-batching --no-sorting --overlay levels --ortho',
  '--freeze-culling --frozen-orbit 90,5,4 --diagram blade --apart 0.5',
  '--mode classic',
  '--no-grass',
].map((line) => line.split(' '));
const [heights, densities] = ['f1', 'f2'].map((name) => stored(`sources/frames/${name}.png`));
LINES.push(['--height-map', heights, '--density-map', densities, '--map-size', 60]);
LINES.push(['--terrain', mesh, '--terrain-size', 70, '--density-map', densities, '--shadows', '--ground-color', 0.2]);

test('every option is among those that are tried', () => {
  const listed = [...runDemo('grass', ['--help']).matchAll(/^\s+(?:-h,\s*)?--([\w-]+)/gm)].map(([, name]) => name);
  assert.ok(listed.length > 50);
  const tried = [...LINES.flat(), '--blades'];
  assert.deepEqual(
    listed.filter((name) => !OF_THE_RUN.includes(name) && !tried.includes(`--${name}`)),
    [],
  );
});

for (const line of LINES) {
  test(`${line.map((word) => path.basename(`${word}`)).join(' ')} reopens as the same picture, and saves the same`, () => {
    const before = nativePicture('grass', [...line, '--blades', 20_000, ...SMALL, '--save-settings', saved]);
    const again = path.join(folder, 'again.json');
    assert.equal(difference(nativePicture('grass', [saved, ...SMALL, '--save-settings', again]), before).largest, 0);
    const withoutLooks = (file) => JSON.parse(readFileSync(file), (key, value) => (key === 'glb' ? '' : value));
    assert.deepEqual(withoutLooks(again), withoutLooks(saved));
  });
}

test('a view gives no option but its own, and an option beside it wins', () => {
  const view = { screenshot: path.join(folder, 'unasked.png'), fov: 'wide', seed: '5' };
  writeFileSync(saved, JSON.stringify({ format: 'zoetrope-grass', version: 1, blades: 5000, view }));
  const { stderr } = tryDemo('grass', [saved, ...SMALL, '--seed', 6, '--save-settings', saved]);
  assert.match(stderr, /the view's fov is ignored/);
  assert.deepEqual(JSON.parse(readFileSync(saved)).view, { seed: '6' });
});

test('the stored file of version 2 has its terrain, and a damaged terrain is refused', () => {
  const file = stored('../v2/meadow.json');
  runDemo('grass', [file, ...SMALL, '--save-settings', saved]);
  const settings = JSON.parse(readFileSync(file));
  assert.equal(JSON.parse(readFileSync(saved)).terrain.positions, settings.terrain.positions);
  settings.terrain.indices = Buffer.from(new Uint32Array([0, 1, 1e6]).buffer).toString('base64');
  writeFileSync(saved, JSON.stringify(settings));
  assertRefused('grass', [saved, '--headless'], /meadow\.json: .*indices/);
});
