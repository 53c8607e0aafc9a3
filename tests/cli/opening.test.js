// What every program does with a zip, a wrong kind of file, and what it has saved itself.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertRefused, nativePicture, runDemo, scratch, stored, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { zipOf } from '../support/zip.js';

const small = ['--size', '96x64', '--msaa', 0, '--time', 0.3];

function folderOf(...names) {
  const folder = scratch();
  for (const name of names) cpSync(stored(name), path.join(folder, path.basename(name)), { recursive: true });
  return folder;
}

for (const [demo, folder, what] of [
  ['crowd', stored('bake'), 'a bake'],
  ['crowd', folderOf('sources/creature.glb'), 'a model'],
  ['grass', folderOf('meadow.json', 'sources/frames/f1.png'), 'settings and a map'],
  ['tiger', folderOf('rig.json'), 'a rig'],
  ['patch', stored('pack-cells'), 'a pack'],
  ['patch', stored('sources/frames'), 'frames'],
  ['parallax', stored('sources'), 'a map'],
]) {
  test(`${demo} shows a zip of ${what} as it shows the folder, also where the zip holds the folder itself`, () => {
    const expected = nativePicture(demo, [folder, ...small]);
    const above = scratch();
    cpSync(folder, path.join(above, 'my files'), { recursive: true });
    for (const packed of [folder, above]) {
      const zip = zipOf(packed, path.join(scratch(), 'Files.ZIP'));
      assert.equal(difference(nativePicture(demo, [zip, ...small]), expected).largest, 0);
    }
  });
}

test('a file of the wrong kind is called that, with the kinds that are taken', () => {
  const fbx = path.join(scratch(), 'knight.fbx');
  writeFileSync(fbx, `Kaydara FBX Binary  \0${'['.repeat(200)}`);
  const png = stored('sources/frames/f1.png');
  assertRefused('crowd', [png, '--headless'], /f1\.png: is a PNG image; this demo takes a \.glb/);
  assertRefused('tiger', [png, '--headless'], /f1\.png: is a PNG image; this demo takes a rig/);
  assertRefused('patch', [stored('sources/map.tmx'), '--headless'], /map\.tmx: is a Tiled map; this demo takes/);
  for (const demo of ['grass', 'tiger', 'patch', 'parallax'])
    assertRefused(demo, [fbx, '--headless'], /knight\.fbx: is an FBX model; this demo takes/);
});

test('saved settings bring their maps back', () => {
  const maps = ['--height-map', stored('sources/frames/f1.png'), '--density-map', stored('sources/frames/f2.png')];
  const saved = path.join(scratch(), 'meadow.json');
  const before = nativePicture('grass', [stored('meadow.json'), ...maps, ...small, '--save-settings', saved]);
  assert.equal(difference(nativePicture('grass', [saved, ...small]), before).largest, 0);
  assert.ok(difference(nativePicture('grass', [stored('meadow.json'), ...small]), before).share > 0.05);
});

test('a reopened bake keeps the name of its model, and --clips names a clip with a comma', () => {
  const [folder, again] = [scratch(), scratch()];
  const rig = JSON.parse(readFileSync(stored('rig.json'), 'utf8'));
  delete rig.states;
  rig.clips[0].name = 'wag, slowly';
  const [file, model] = ['rig.json', 'wagger.glb'].map((name) => path.join(scratch(), name));
  writeFileSync(file, JSON.stringify(rig));
  runDemo('tiger', [file, '--clips', 'wag, slowly', '--export-gltf', model]);
  runDemo('crowd', [model, '--clips', 'wag, slowly', '--once', 'wag, slowly', '--bake', folder]);
  runDemo('crowd', [folder, '--bake', again]);
  const { name, clips } = JSON.parse(readFileSync(path.join(again, 'bake.json'), 'utf8'));
  assert.deepEqual([name, clips.map((clip) => [clip.name, clip.loop])], ['wagger.glb', [['wag, slowly', false]]]);
});

test('where files have two readings, the message names both', () => {
  const frames = folderOf('sources/frames/f1.png', 'sources/frames/f2.png', 'sources/frames');
  assertRefused('patch', [frames, '--headless'], /2 loose images such as f1\.png, and \d+ in frames; name either/);

  const art = folderOf('sources/frames/f1.png');
  writeFileSync(path.join(art, 'hero.aseprite'), '');
  assertRefused('patch', [art, '--headless'], /hero\.aseprite: lies beside f1\.png/);

  renameSync(path.join(art, 'f1.png'), path.join(art, 'mask.png'));
  assertRefused('grass', [path.join(art, 'mask.png'), '--headless'], /mask\.png: .*--height-map or as --density-map/);

  const maps = scratch();
  for (const name of ['a', 'b']) cpSync(stored('sources'), path.join(maps, name), { recursive: true });
  assertRefused('parallax', [maps, '--map', 'map.tmx', '--headless'], /--map a\/map\.tmx or --map b\/map\.tmx/);
  runDemo('parallax', [maps, '--map', 'b/map.tmx', '--headless']);
});

test('a file that is named stands for a missing one, and is named if it is not used', () => {
  const map = path.join(folderOf('sources/map.tmx'), 'map.tmx');
  const [tiles, other] = ['f1', 'f2'].map((name) => stored(`sources/frames/${name}.png`));
  const { status, stderr } = tryDemo('parallax', [map, tiles, other, '--headless']);
  assert.deepEqual([status, stderr], [0, 'warning: f2.png: was given, and is not used\n']);
});
