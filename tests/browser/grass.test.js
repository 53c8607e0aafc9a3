// The grass page, operated as a visitor would.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import test, { after } from 'node:test';

import { PNG } from 'pngjs';

import { launch } from '../support/browser.js';
import { artifact, nativePicture, root, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { writeTerrain } from '../support/terrain.js';

const site = await launch();
after(() => site.close());

test('both modes draw what the native program does, far out, and again after a lost context', async () => {
  const options = { blades: 10_000, time: 36_000, position: '100000,-100000', msaa: 0 };
  const args = [...Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]), '--size', '320x180'];
  const viewport = { width: 320, height: 180 };
  const page = await site.open('grass', `paused&no-ui&${new URLSearchParams(options)}`, { viewport });
  const assertNative = async (mode) => {
    const { mean } = difference(await page.picture(), nativePicture('grass', [...args, '--mode', mode]));
    assert.ok(mean < 2, `${mode} differs by ${mean}`);
  };
  await assertNative('tuned');
  await page.loseContext();
  await assertNative('tuned');
  await page.press('m');
  await assertNative('classic');
  await page.close();
});

test('the pointer, the panel, and files in and out', async () => {
  const page = await site.open('grass', 'paused&blades=10000&msaa=0', { viewport: { width: 800, height: 880 } });
  await page.page.mouse.move(520, 700);
  const start = await page.settle();
  assert.ok(start.demo.marks > 0);
  assert.equal(start.allocations, 0);

  assert.ok((await page.click('Cull tiles')).demo.tiles > 3 * start.demo.tiles);
  await page.click('Cull tiles', 'Freeze culling');
  assert.equal((await page.drag([450, 300], [640, 400])).demo.tiles, start.demo.tiles);
  await page.click('Colour by', 'LOD');
  await page.picture(artifact('grass-lods.png'));
  assert.equal((await page.click('Grass')).demo.blades, 0);

  await page.click('Look inside', 'Before the storm');
  const { settings } = (await page.slide('Wind', 0.2)).demo;
  assert.ok(settings.wind < 0.3 && settings.cloud_cover > 0.6);
  const { name, contents } = await page.download('Save settings');
  const { view, ...rest } = JSON.parse(contents);
  assert.deepEqual([rest, view.overlay], [settings, 'levels']);

  const [saved, map, broken] = [name, 'hills.png', 'broken.png'].map((file) => path.join(scratch(), file));
  writeFileSync(saved, contents);
  writeFileSync(map, PNG.sync.write({ width: 2, height: 1, data: Buffer.from([9, 9, 9, 255, 99, 99, 99, 255]) }));
  writeFileSync(broken, 'not a picture');
  const changed = await page.press('2');
  const refused = await page.drop(saved, broken);
  assert.match(refused.error, /broken\.png/);
  assert.deepEqual(refused.demo.settings, changed.demo.settings);
  page.problems = page.problems.filter((problem) => !problem.includes('broken.png'));

  const { demo } = await page.drop(saved, map);
  assert.deepEqual([demo.settings, demo.maps], [settings, ['hills.png', '']]);
  await page.click('Land');
  assert.deepEqual((await page.pick('Density map...', map)).demo.maps, ['hills.png', 'hills.png']);
  assert.equal((await page.click('Jump 100 km')).demo.position[0], 100_000);
  await page.picture(artifact('grass-land.png'));

  const withMaps = await page.download('Save settings');
  assert.deepEqual((await page.click('Back to the built-in scene')).demo.maps, ['', '']);
  assert.deepEqual((await page.drop(withMaps.file)).demo.maps, ['hills.png', 'hills.png']);
  await page.close();
});

test('maps and settings open by address, and the link keeps them', async () => {
  const [settings, map] = ['meadow.json', 'sources/frames/f1.png'].map((name) => `/project/tests/formats/v1/${name}`);
  const page = await site.open('grass', `paused&msaa=0&input=${settings}&density-map=${map}`, {
    viewport: { width: 320, height: 180 },
  });
  const { demo } = await page.state();
  assert.deepEqual([demo.maps, demo.settings.blades], [['', 'f1.png'], 20_000]);
  await page.page.click('#open-about');
  await page.page.goto(await page.page.getAttribute('#link', 'href'));
  const again = (await page.settle()).demo;
  assert.deepEqual([again.maps, again.settings], [demo.maps, demo.settings]);
  await page.close();
});

test('a terrain mesh opens by address as it does natively, is kept by the link, and can be removed', async () => {
  const mesh = await writeTerrain(artifact('dunes.glb'), 60, (x, z) => 0.05 * Math.sin(9 * x + 4 * z));
  const query = `paused&msaa=0&blades=10000&terrain=/project/${path.relative(root, mesh)}`;
  const small = await site.open('grass', `${query}&no-ui`, { viewport: { width: 320, height: 180 } });
  const native = nativePicture('grass', ['--terrain', mesh, '--size', '320x180', '--msaa', 0, '--blades', 10_000]);
  assert.ok(difference(await small.picture(), native).mean < 2);
  await small.close();

  const page = await site.open('grass', query, { viewport: { width: 800, height: 880 } });
  await page.page.click('#open-about');
  await page.page.goto(await page.page.getAttribute('#link', 'href'));
  assert.match((await page.settle()).demo.terrain, /dunes/);
  assert.equal((await page.click('Land', 'Remove mesh')).demo.terrain, '');
  assert.match((await page.drop(mesh)).demo.terrain, /dunes/);
  await page.close();
});
