// A control shows what is drawn, and changes what it says.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { artifact, scratch, stored } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import { writeImage } from '../support/tiled.js';

const site = await launch();
after(site.close);

const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 800, height: 700 } };
const TIGER = 'no-grass&msaa=0&paused';

test('a bad value in a link is passed over with a note', async () => {
  const page = await site.open('crowd', 'count=lots&mode=fancy&bake=out&tour=50&size=0x0&no-backdrop&paused', COARSE);
  const { notice, warnings, demo } = await page.state();
  for (const part of [/count lots/, /mode fancy/, /bake out/]) assert.match(notice, part);
  assert.match(warnings[0], /tour/);
  assert.equal(demo.count, 300);
  await page.close();
});

test("Compare names a dropped model and each row's count, and links to no other scene", async () => {
  const page = await site.open('crowd', 'msaa=0&no-backdrop&paused', COARSE);
  await page.drop(stored('sources/creature.glb'));
  const { comparison } = await page.click('Compare the modes');
  assert.match(comparison, /Input: `creature\.glb`/);
  assert.equal(comparison.match(/\| 300 characters \|/g).length, 3);
  assert.doesNotMatch(comparison, /http/);
  await page.picture(artifact('compare.png'));
  await page.close();
});

test('a new bake leaves the panel where it was, and a stopped one puts its control back', async () => {
  const page = await site.open('crowd', 'scene=tigers&count=1&msaa=0&no-backdrop&paused', COARSE);
  await page.click('Texture', 'Bake and export', 'Meshes and props');
  await page.locate('Bake again');
  const before = (await page.state()).controls['Bake again'].box;
  assert.deepEqual((await page.click('Bake again')).controls['Bake again'].box, before);

  const mesh = Object.keys((await page.state()).controls).find((name) => name.startsWith('Show '));
  await page.page.mouse.click(...(await page.locate(mesh)));
  await page.page.waitForFunction(() => window.zoetrope.state().controls.Stop?.visible);
  await page.click('Stop');
  assert.doesNotMatch(await page.copyLink(), /hide=/);
  await page.close();
});

test("the tigers' camera keeps to the herd when its count changes after a drag", async () => {
  const page = await site.open('crowd', 'scene=tigers&msaa=0&paused', COARSE);
  await page.drag([600, 300], [606, 301]);
  const { demo } = await page.slide('Count', 0.4);
  const fresh = await page.reload(`?no-adapt&scene=tigers&msaa=0&paused&count=${demo.count}`);
  assert.ok(Math.hypot(...demo.eye.map((value, axis) => value - fresh.demo.eye[axis])) < 1);
  await page.close();
});

test('a world has one checkbox for each layer, also in its export, and Fit shows all of a wide one', async () => {
  const folder = scratch();
  writeImage(path.join(folder, 'tiles.png'), 512, 256, (x) => (x < 256 ? [0, 200, 0, 255] : [200, 0, 0, 255]));
  const layer = (name, data) =>
    `<layer name="${name}" width="2" height="1"><data encoding="csv">${data}</data></layer>`;
  writeFileSync(
    path.join(folder, 'room.tmx'),
    `<map orientation="orthogonal" width="2" height="1" tilewidth="256" tileheight="256">
      <tileset firstgid="1" tilewidth="256" tileheight="256"><image source="tiles.png"/></tileset>
      ${layer('grass', '1,1')}${layer('roofs', '2,2')}</map>`,
  );
  const maps = [0, 12_000, 24_000].map((x) => ({ fileName: 'room.tmx', x, y: 0, width: 512, height: 256 }));
  writeFileSync(path.join(folder, 'wide.world'), JSON.stringify({ maps, type: 'world' }));

  const page = await site.open('parallax', 'paused', { viewport: { width: 1000, height: 700 } });
  await page.drop(folder);
  await page.click('Scene', 'wide.world', 'Fit');
  await page.page.waitForFunction(() => window.zoetrope.state().demo.maps_held === 3);
  const patchesOf = ({ data, width, height }, colour) => {
    const columns = Array.from({ length: width }, (_, x) => {
      const isIt = (y) => colour.every((value, channel) => data[4 * (y * width + x) + channel] === value);
      return Array.from({ length: height }, (__, y) => y).some(isIt);
    });
    return columns.filter((has, x) => has && !columns[x - 1]).length;
  };
  assert.equal(patchesOf(await page.picture(artifact('world-fit.png')), [200, 0, 0]), 3);
  assert.deepEqual((await page.click('Show 1')).demo.named_layers, { grass: true, roofs: false });
  assert.equal(patchesOf(await page.picture(), [0, 200, 0]), 3);
  const { data } = readPng((await page.download('Export the whole map')).contents);
  assert.deepEqual([...data.subarray(-4)], [0, 200, 0, 255]);
  const listed = await page.click('Level');
  const level = Object.keys(listed.controls).find((name) => name.startsWith('room'));
  assert.deepEqual((await page.click(level)).demo.named_layers, { grass: true, roofs: false });
  await page.close();
});

test("a starting body's gait follows the sliders, also after Undo, and the herd opens on the clip in hand", async () => {
  const page = await site.open('tiger', TIGER, { deviceScaleFactor: 0.5, viewport: { width: 1200, height: 900 } });
  const duration = ({ demo }) => demo.key_times.at(-1);
  const start = await page.click('New creature', 'Four legs');
  assert.ok(duration(await page.slide('Tempo', 0.9)) < duration(start) / 2);
  assert.equal(duration(await page.click('Undo')), duration(start));
  assert.ok(duration(await page.slide('Tempo', 0.1)) > 2 * duration(start));

  await page.click('New clip', 'Loop');
  const place = await page.locate('See it as a herd');
  await Promise.all([page.page.waitForURL(/crowd/), page.page.mouse.click(...place)]);
  const { demo } = await page.settle();
  assert.equal(demo.clips[demo.clip], 'clip');
  await page.page.goBack();
  assert.equal((await page.settle()).demo.clip, 'clip');
  await page.close();
});

test('a pose that was printed as C++ can be pasted', async () => {
  const page = await site.open('tiger', `${TIGER}&pose-format=cpp&clip=walk&frame=0`, COARSE);
  await page.click('Print Pose');
  const text = await page.clipboard();
  await page.press(']');
  assert.equal((await page.paste(text)).error, '');
  const { keys } = JSON.parse(readFileSync((await page.download('Save')).file)).clips.find(
    ({ name }) => name === 'walk',
  );
  assert.deepEqual(keys[1].pose, keys[0].pose);
  await page.close();
});

test("a tap on the tiger leaves the tour's slider working", async () => {
  const page = await site.open('tiger', 'tour=1&msaa=0', { viewport: { width: 900, height: 500 } });
  await page.page.mouse.click(...(await page.state()).demo.places.body);
  const heads = [];
  for (const value of ['0', '100']) {
    await page.page.locator('#tour-control input').fill(value);
    heads.push((await page.settle()).demo.places.head);
  }
  assert.ok(Math.hypot(heads[0][0] - heads[1][0], heads[0][1] - heads[1][1]) > 10);
  await page.close();
});
