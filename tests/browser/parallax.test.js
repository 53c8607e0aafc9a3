// The parallax page, operated as a visitor would.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test, { after } from 'node:test';

import { launch } from '../support/browser.js';
import { artifact, nativePicture, scratch } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cells, exported, packed, pick, writeImage } from '../support/tiled.js';

const site = await launch();
after(() => site.close());

test('each mode draws what the native program does, and again after a lost context', async () => {
  const query = 'paused&no-ui&time=3&camera=1000000000.25,0&zoom=1.9392626&scene=islands';
  const page = await site.open('parallax', query, { viewport: { width: 480, height: 360 } });
  const args = ['--time', 3, '--camera', '1000000000.25,0', '--zoom', 1.9392626, '--scene', 'islands'];
  const native = nativePicture('parallax', [...args, '--size', '480x360']);
  for (const next of ['plain', 'classic', 'tuned']) {
    assert.ok(difference(await page.picture(), native, 3).share < 0.001);
    assert.equal((await page.press('m')).mode, next);
  }
  await page.loseContext();
  assert.ok(difference(await page.picture(), native, 3).share < 0.001);
  await page.close();
});

test('dragging, zooming, stepping and the panel', async () => {
  const page = await site.open('parallax', 'paused');
  const start = await page.state();
  const stepped = await page.press('.');
  assert.ok(Math.abs(stepped.demo.camera[0] - start.demo.camera[0] - 2) < 1e-6);

  const jumped = await page.click('Jump far');
  assert.ok(jumped.demo.camera[0] > 1e9);
  assert.equal(jumped.gpu_bytes, start.gpu_bytes);
  assert.deepEqual((await page.press('Home')).demo.camera, start.demo.camera);

  const dragged = await page.drag([700, 300], [500, 250]);
  assert.ok(dragged.demo.camera[0] > start.demo.camera[0] + 200);
  assert.equal(dragged.demo.camera[1], start.demo.camera[1]);
  assert.ok((await page.settle()).demo.camera[0] > dragged.demo.camera[0], 'it coasts');
  await page.page.mouse.wheel(0, -200);
  assert.ok((await page.settle()).demo.zoom > 1);

  assert.ok((await page.click('Smooth', 'X-ray')).demo.pull_back < 1);
  await page.picture(artifact('parallax-xray.png'));
  await page.click('X-ray', 'Overdraw', 'Skip what is hidden', 'Pixel snapping');
  assert.equal((await page.click('Show 8')).demo.layers[8].visible, false);
  assert.ok((await page.slide('Speed 9', 0.9)).demo.layers[9].speed > 1.5);
  assert.equal((await page.settle()).allocations, 0);
  assert.equal((await page.click('Scene', 'Islands')).demo.layers[0].name, 'Sea');
  await page.close();
});

test('a dropped folder, a set of files, and a map without its image', async () => {
  const folder = path.join(scratch(), 'game');
  for (const part of ['maps', 'sets/art']) mkdirSync(path.join(folder, part), { recursive: true });
  const [map, tileset, image] = ['maps/cave.tmx', 'sets/cave.tsx', 'sets/art/cave.png'].map((file) =>
    path.join(folder, file),
  );
  writeImage(image, 32, 16, (x, y) => [x * 8, y * 16, pick(256, x, y), 255]);
  writeFileSync(tileset, '<tileset tilewidth="16" tileheight="16"><image source="art/cave.png"/></tileset>');
  writeFileSync(
    map,
    `<map orientation="isometric" width="6" height="5" tilewidth="16" tileheight="8">
     <tileset firstgid="1" source="../sets/cave.tsx"/><layer name="100% ##floor" width="6" height="5">
     <data encoding="base64" compression="zlib">${packed(cells(6, 5, (x, y) => pick(3, x, y)))}</data></layer></map>`,
  );

  const page = await site.open('parallax', 'paused');
  const refused = await page.drop(map, tileset);
  assert.match(refused.error, /cave\.png/);
  assert.equal(refused.demo.layers.at(-1).name, 'Ground');
  page.problems = page.problems.filter((problem) => !problem.includes('cave.png'));

  const expected = exported(map);
  for (const files of [[folder], [image, tileset, map]]) {
    const { demo, error } = await page.drop(...files);
    assert.deepEqual([error, demo.layers[0].name], ['', '100% ##floor']);
    const download = await page.download('Export the whole map');
    assert.equal(download.name, 'cave.png');
    assert.equal(difference(readPng(download.contents), expected).largest, 0);
  }
  await page.close();
});

test('a large map opens where it has something, fits on request, and exports in steps that can be stopped', async () => {
  const folder = scratch();
  const [map, image] = ['wide.tmx', 'art.png'].map((file) => path.join(folder, file));
  writeImage(image, 32, 16, (x, y) => [x * 8, y * 16, 99, 255]);
  writeFileSync(
    map,
    `<map orientation="orthogonal" width="1000" height="1000" tilewidth="16" tileheight="16">
     <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="art.png"/></tileset>
     <layer width="1000" height="1000"><data encoding="base64" compression="zlib">
     ${packed(cells(1000, 1000, (x, y) => (x < 40 && y < 40 ? 1 : 0)))}</data></layer></map>`,
  );
  const page = await site.open('parallax', 'paused');
  const { demo } = await page.drop(map, image);
  assert.ok(Math.max(...demo.camera) <= 40 * 16);
  assert.ok((await page.click('Fit')).demo.zoom < demo.zoom);

  await page.page.mouse.click(...(await page.locate('Export the whole map')));
  await page.page.waitForFunction(() => window.zoetrope.state().controls.Stop?.visible);
  const stopped = await page.click('Stop');
  assert.deepEqual([stopped.error, stopped.demo.map], ['', 'wide.tmx']);
  await page.close();
});

test('a world streams past, shapes show, and a click tells what is there', async () => {
  const folder = scratch();
  writeImage(path.join(folder, 'art.png'), 32, 16, (x, y) => [x * 8, y * 16, 99, 255]);
  for (let room = 0; room < 13; room++) {
    writeFileSync(
      path.join(folder, `room_${room}_0.tmx`),
      `<map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16">
       <tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><image source="art.png"/></tileset>
       <layer name="Floor" width="40" height="40"><data encoding="csv">${cells(40, 40, () => 2)}</data></layer>
       <objectgroup name="Things"><object id="1" name="100% ##gate" x="100" y="100" width="440" height="440">
       <properties><property name="room" type="int" value="${room}"/></properties></object></objectgroup></map>`,
    );
  }
  const patterns = [{ regexp: 'room_(\\d+)_(\\d+)\\.tmx', multiplierX: 640, multiplierY: 640 }];
  writeFileSync(path.join(folder, 'all.world'), JSON.stringify({ patterns }));

  const page = await site.open('parallax', 'paused&no-adapt');
  await page.drop(folder);
  const { demo, error } = await page.click('Scene', 'all.world');
  assert.equal(error, '');
  assert.ok(demo.maps_held >= 1 && demo.maps_held <= 7, `${demo.maps_held} maps are held`);
  const bare = await page.picture();
  await page.press('o');
  assert.ok(difference(await page.picture(artifact('parallax-world.png')), bare).share > 0.002);
  const { width, height } = page.page.viewportSize();
  await page.page.mouse.click(width / 2 + 4, height / 2 + 4);
  const { found } = (await page.settle()).demo;
  assert.deepEqual(found['Things: 100% ##gate'], [`room: ${Math.floor(demo.camera[0] / 640)}`]);
  assert.deepEqual(found['Floor: cell 20, 20'], ['tile 1 of art']);
  await page.close();
});
