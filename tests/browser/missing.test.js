// Missing files and files with two readings, on each page.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { sprite, cel, layer } from '../support/aseprite.js';
import { randomProject } from '../support/blockbench.js';
import { launch } from '../support/browser.js';
import { movingSquare, writeFrames } from '../support/frames.js';
import { artifact, scratch, stored } from '../support/native.js';
import { biped, gltfIo, Puppet, walking } from '../support/puppet.js';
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

  const elsewhere = path.join(scratch(), 'artist');
  cpSync(game('forest'), elsewhere, { recursive: true });
  assert.deepEqual((await page.drop(elsewhere)).missing, ['game/lava/tiles.png']);
  const { demo, error } = await page.click('Use artist/tiles.png as game/lava/tiles.png');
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

test("a tileset's images and a map's templates are listed at once, and a renamed folder takes one press", async () => {
  const game = writeGame();
  const tile = (name, id) => `<tile id="${id}"><image source="props/${name}"/></tile>`;
  writeFileSync(
    game('props.tsx'),
    `<tileset tilewidth="8" tileheight="8">${['a.png', 'b.png'].map(tile).join('')}</tileset>`,
  );
  writeFileSync(game('hero.tx'), '<template><object name="hero"/></template>');
  writeFileSync(
    game('town.tmx'),
    `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="props.tsx"/>
      <layer width="2" height="1"><data encoding="csv">1,2</data></layer>
      <objectgroup><object template="hero.tx"/></objectgroup><imagelayer><image source="sky.png"/></imagelayer></map>`,
  );
  mkdirSync(game('old props'));
  cpSync(game('forest/tiles.png'), game('old props/a.png'));
  cpSync(game('cave/tiles.png'), game('old props/b.png'));
  writeImage(game('sky.png'), 8, 8, () => [0, 0, 0, 0]);

  const page = await site.open('parallax', 'paused', PHONE);
  assert.deepEqual((await page.drop(game('town.tmx'))).missing, ['props.tsx', 'hero.tx', 'sky.png']);
  await page.drop(game('old props'));
  const { missing } = await page.drop(game('props.tsx'), game('hero.tx'), game('sky.png'));
  assert.deepEqual(missing, ['props/a.png', 'props/b.png']);
  assert.equal((await page.click('Use old props/a.png and 1 more, by their names')).error, '');
  assert.deepEqual(await coloursOf(page), [GREEN, BLUE]);
  await page.close();
});

test("a wrong buffer can be replaced, and a late texture leaves the crowd's settings alone", async () => {
  const folder = scratch();
  const file = (name) => path.join(folder, name);
  await gltfIo.write(file('hero.gltf'), await gltfIo.read(stored('sources/creature.glb')));
  writeFileSync(file('other.bin'), Buffer.alloc(1e6, 255));
  const page = await site.open('crowd', 'count=1&msaa=0&no-backdrop&paused', { deviceScaleFactor: 0.5 });
  await page.drop(file('hero.gltf'));
  const wrong = await page.pick('Find hero.bin…', file('other.bin'));
  assert.match(wrong.error, /given for hero\.bin/);
  assert.deepEqual((await page.drop(file('hero.bin'))).missing, ['baseColor.png']);

  await page.slide('Count', 0.1);
  const before = (await page.drag([600, 500], [650, 510])).demo;
  const { demo, missing } = await page.drop(file('baseColor.png'));
  assert.deepEqual([missing, demo.count, demo.eye], [[], before.count, before.eye]);
  await page.close();
});

test('the crowd passes over a prop, and asks which of two characters is meant', async () => {
  const folder = scratch();
  const sword = new Puppet();
  sword.box('blade', [0.1, 1, 0.1], [0, 0, 0]);
  await gltfIo.write(path.join(folder, 'axe.glb'), sword.document);
  const walker = biped();
  for (const name of ['walk', 'run']) walker.clip(name, walking);
  await gltfIo.write(path.join(folder, 'walker.glb'), walker.document);
  const page = await site.open('crowd', 'msaa=0&no-backdrop&paused', { deviceScaleFactor: 0.25 });
  assert.match((await page.drop(folder)).demo.model, /walker/);
  cpSync(path.join(folder, 'walker.glb'), path.join(folder, 'zombie.glb'));
  assert.deepEqual((await page.drop(folder)).choices, ['Open walker.glb', 'Open zombie.glb']);
  assert.match((await page.click('Open zombie.glb')).demo.model, /zombie/);
  await page.close();
});

test('a texture that comes late goes onto the edited creature', async () => {
  const folder = scratch();
  const file = (name) => path.join(folder, name);
  const project = randomProject(2, '4.10');
  const png = project.textures[0].source.split(',')[1];
  writeFileSync(file('whole.bbmodel'), JSON.stringify(project));
  writeFileSync(file('skin.png'), Buffer.from(png, 'base64'));
  writeFileSync(file('bare.bbmodel'), JSON.stringify({ ...project, textures: [{ name: 'skin.png' }] }));
  const page = await site.open('tiger', 'no-grass&msaa=0&paused', { deviceScaleFactor: 0.5 });
  const asked = await page.drop(file('bare.bbmodel'), file('whole.bbmodel'));
  assert.deepEqual(asked.choices, ['Open bare.bbmodel', 'Open whole.bbmodel']);
  assert.deepEqual((await page.click('Open bare.bbmodel')).missing, ['skin.png']);
  const edited = (await page.press('k')).demo;
  const { demo, missing } = await page.drop(file('skin.png'));
  assert.deepEqual([missing, demo.key_times, demo.unsaved], [[], edited.key_times, true]);

  const pictureOf = async () => Object.values(JSON.parse((await page.download('Save')).contents).pictures)[0].png;
  const supplied = await pictureOf();
  await page.drop(file('whole.bbmodel'));
  assert.equal(supplied, await pictureOf());
  assert.ok(supplied);
  await page.close();
});
