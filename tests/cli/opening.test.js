// What every program does with a zip, a wrong kind of file, and what it has saved itself.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { assertRefused, nativePicture, runDemo, scratch, stored } from '../support/native.js';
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
