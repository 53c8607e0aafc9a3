// Missing files and files with two readings, on each page.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { sprite, cel, layer } from '../support/aseprite.js';
import { launch } from '../support/browser.js';
import { movingSquare, writeFrames } from '../support/frames.js';
import { artifact, scratch, stored } from '../support/native.js';
import { gltfIo } from '../support/puppet.js';
import { writeTerrain } from '../support/terrain.js';
import { writeImage } from '../support/tiled.js';
import { zipOf } from '../support/zip.js';

const site = await launch();
after(site.close);

const GREEN = [0, 200, 0, 255];
const BLUE = [0, 0, 200, 255];
const PHONE = { viewport: { width: 390, height: 760 } };

/** The forest is on the left, and the cave on the right. */
function mapOf(...folders) {
  const tileset = (folder, index) =>
    `<tileset firstgid="${index + 1}" tilewidth="8" tileheight="8"><image source="${folder}/tiles.png"/></tileset>`;
  return `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">${folders.map(tileset).join('')}
    <layer name="ground" width="2" height="1"><data encoding="csv">1,${folders.length}</data></layer></map>`;
}

function writeGame() {
  const folder = path.join(scratch(), 'game');
  for (const [name, colour] of Object.entries({ forest: GREEN, cave: BLUE })) {
    mkdirSync(path.join(folder, name), { recursive: true });
    writeImage(path.join(folder, name, 'tiles.png'), 8, 8, () => colour);
  }
  writeFileSync(path.join(folder, 'map.tmx'), mapOf('forest', 'cave'));
  return (name = '') => path.join(folder, name);
}

async function coloursOf(page) {
  const { data, width, height } = await page.picture();
  const start = (side) => 4 * (Math.floor(height * 0.47) * width + width / 2 + side);
  return [-20, 20].map((side) => [...data.subarray(start(side), start(side) + 4)]);
}

test('a file that fits two missing paths is asked about, and a wrong one changes nothing', async () => {
  const game = writeGame();
  const page = await site.open('parallax', 'paused', PHONE);
  const both = ['forest/tiles.png', 'cave/tiles.png'];
  assert.deepEqual((await page.drop(game('map.tmx'))).missing, both);
  const wrong = await page.drop(stored('sources/frames/f1.png'));
  assert.deepEqual([wrong.error, wrong.missing], ['f1.png: is not what map.tmx lacks', both]);
  assert.deepEqual((await page.drop(game('cave/tiles.png'))).missing, both);
  await page.picture(artifact('missing-phone.png'));

  assert.deepEqual((await page.click('Use tiles.png as cave/tiles.png')).missing, ['forest/tiles.png']);
  assert.deepEqual((await page.drop(game('cave'))).missing, ['forest/tiles.png']);
  writeFileSync(game('broken.png'), 'no picture');
  assert.deepEqual((await page.pick('Find forest/tiles.png…', game('broken.png'))).missing, ['forest/tiles.png']);
  const { error, missing } = await page.drop(zipOf(game('forest'), path.join(scratch(), 'art.zip')));
  assert.deepEqual([error, missing], ['', []]);
  assert.deepEqual(await coloursOf(page), [GREEN, BLUE]);
  await page.close();
});

test('the map that was chosen opens once its file comes, even among maps of one name', async () => {
  const game = writeGame();
  writeFileSync(game('cave/map.tmx'), mapOf('../lava'));
  writeFileSync(game('settings.json'), '{"layers": ["sky"]}');
  const page = await site.open('parallax', 'paused&xray&apart=0.5');
  const opened = await page.drop(game());
  assert.deepEqual(opened.demo.maps, ['game/map.tmx', 'game/cave/map.tmx']);
  assert.doesNotMatch(await page.copyLink(), /xray|apart/);
  await page.page.waitForFunction(() => window.zoetrope.state().demo.pull_back === 1);
  assert.deepEqual((await page.click('Scene', 'cave/map.tmx')).missing, ['game/lava/tiles.png']);

  const elsewhere = path.join(scratch(), 'from the artist');
  cpSync(game('forest'), elsewhere, { recursive: true });
  const { demo, error } = await page.drop(elsewhere);
  assert.deepEqual([error, demo.map, demo.maps.length], ['', 'game/cave/map.tmx', 2]);
  await page.close();
});

test("a prop's buffer can be supplied, and a file that is not used is named", async () => {
  const folder = scratch();
  await gltfIo.write(path.join(folder, 'hat.gltf'), await gltfIo.read(stored('sources/creature.glb')));
  const page = await site.open('crowd', 'count=1&msaa=0&no-backdrop&paused', { viewport: { width: 800, height: 900 } });
  const opened = await page.drop(stored('sources/creature.glb'), stored('sources/frames/f2.png'));
  assert.deepEqual(opened.warnings, ['f2.png: was given, and is not used']);

  const { controls } = await page.click('Dismiss', 'Meshes and props');
  const listed = await page.click('Joint');
  await page.click(Object.keys(listed.controls).find((name) => !controls[name]));
  const { missing } = await page.pick('Attach a prop…', path.join(folder, 'hat.gltf'));
  assert.deepEqual(missing.sort(), ['baseColor.png', 'hat.bin']);
  assert.deepEqual((await page.drop(path.join(folder, 'hat.bin'))).missing, ['baseColor.png']);
  const { error, demo } = await page.drop(path.join(folder, 'baseColor.png'));
  assert.deepEqual([error, demo.model, demo.triangles], ['', 'creature.glb', 2 * opened.demo.triangles]);
  await page.close();
});

test('patch asks which of two animations is meant', async () => {
  const folder = writeFrames(scratch(), movingSquare(5));
  writeFrames(path.join(folder, 'run'), movingSquare(3));
  const page = await site.open('patch', 'paused');
  assert.deepEqual((await page.drop(folder)).choices, ['The 5 loose images', 'The 3 in run']);
  assert.equal((await page.click('The 3 in run')).demo.frames, 3);

  const art = path.join(scratch(), 'hero.aseprite');
  const [first, second] = movingSquare(2);
  writeFileSync(
    art,
    sprite(first.width, first.height, [
      [100, layer(), cel(0, first)],
      [100, cel(0, second)],
    ]),
  );
  await page.drop(art, stored('sources/frames/f1.png'));
  assert.equal((await page.click('Open hero.aseprite')).demo.frames, 2);
  await page.close();
});

test('grass asks about a mask, and whatever is opened over a mesh is shown', async () => {
  const [mask, mesh] = ['mask.png', 'island.glb'].map((name) => path.join(scratch(), name));
  writeImage(mask, 8, 8, (x) => (x < 4 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  await writeTerrain(mesh, 40, (x) => x / 10);
  const page = await site.open('grass', 'paused&blades=10000&msaa=0');
  const land = ({ demo }) => [demo.terrain, ...demo.maps];
  await page.drop(mask);
  assert.deepEqual(land(await page.click('Where grass grows')), ['', '', 'mask.png']);

  await page.drop(stored('sources/frames/f1.png'));
  await page.drop(mesh);
  const saved = await page.download('Save settings');
  assert.deepEqual(land(await page.drop(stored('sources/frames/f1.png'))), ['', 'f1.png', 'mask.png']);
  assert.deepEqual(land(await page.drop(saved.file)), ['island.glb', 'f1.png', 'mask.png']);
  assert.deepEqual(land(await page.drop(stored('meadow.json'))), ['', '', '']);
  await page.close();
});

test('an accent in a name matches however it is written', async () => {
  const game = writeGame();
  writeFileSync(game('map.tmx'), mapOf('forêt', 'cave'));
  cpSync(game('forest'), game('forêt'.normalize('NFD')), { recursive: true });
  const page = await site.open('parallax', 'paused', PHONE);
  for (const given of [game(), zipOf(game(), path.join(scratch(), 'game.zip'))]) {
    const { error, demo } = await page.drop(given);
    assert.deepEqual([error, demo.layers.length], ['', 1]);
  }
  await page.close();
});
