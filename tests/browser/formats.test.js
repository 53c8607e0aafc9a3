// One file of each format dropped on its page, a decoder that comes only when needed, and the browser as a reference.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';

import * as ase from '../support/aseprite.js';
import { drawWhenWatched, launch } from '../support/browser.js';
import { paint, readFrames, speckle } from '../support/frames.js';
import { root, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, diagonalOf, exportPose, readObj } from '../support/poses.js';
import { zipOf } from '../support/zip.js';

const site = await launch();
after(site.close);
const inCases = (name) => path.join(root, 'tests/cases', name);

function fileOf(name, contents) {
  const file = path.join(scratch(), name);
  writeFileSync(file, contents);
  return file;
}

function framesOf(file) {
  const folder = scratch();
  runDemo('patch', [file, '--export-frames', folder]);
  return readFrames(folder);
}

async function dracoFile() {
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.read(inCases('separate-clips/equivalent.glb'));
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  return fileOf('draco.glb', await io.writeBinary(document));
}

const decodersOf = ({ page }) =>
  page.evaluate(() => [
    ...new Set(
      performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/decoders\/(\w+)\.wasm/)?.[1] ?? []),
    ),
  ]);

test('FBX and Draco pose on the page as natively, and the decoder is fetched only for Draco', async () => {
  const page = await site.open('crowd', 'count=1&no-backdrop&paused&time=0.25', {
    viewport: { width: 800, height: 1100 },
  });
  await page.click('Crowd', 'Bake and export');
  const clips = await page.drop(...['character', 'run', 'walk'].map((name) => inCases(`separate-clips/${name}.glb`)));
  assert.deepEqual(clips.demo.clips, ['run', 'walk']);
  assert.equal((await page.drop(inCases('required-extensions/webp.glb'))).demo.model, 'webp.glb');
  assert.deepEqual(await decodersOf(page), []);

  const bad = fileOf('bad.fbx', readFileSync(inCases('fbx-text/flower.fbx')).subarray(0, 3000));
  const files = [zipOf(inCases('fbx-text'), path.join(scratch(), 'flower.zip')), await dracoFile()];
  for (const [number, file] of files.entries()) {
    if (number === 1) assert.match((await page.drop(bad)).error, /^bad\.fbx: is cut off/);
    const { error, warnings, demo } = await page.drop(file);
    const unused = number === 0 ? ['expected-0.25.obj, expected-0.75.obj: were given, and are not used'] : [];
    assert.deepEqual([error, warnings], ['', unused]);
    assert.deepEqual(await decodersOf(page), ['draco'].slice(0, number));
    await page.click('Crowd', 'Clip', demo.clips[0], 'Crowd');
    const native = exportPose(file, '--clip', 0, '--time', 0.25).points;
    const { points } = readObj((await page.download('Save the pose')).contents.toString());
    assert.ok(cloudGap(points, native) < 0.002 * diagonalOf(native));
  }
  await page.close();
});

test('a link to an FBX file opens it, and a Draco file without its decoder says so', async () => {
  const address = '/site/crowd/?count=1&no-backdrop&input=/project/tests/cases/fbx-text/flower.fbx';
  const page = await site.visit(address, {}, drawWhenWatched);
  const bare = await page.settle();
  assert.deepEqual(bare.demo.clips, ['flower']);
  assert.match(bare.warnings.join(), /^stem\.png: is not among the files given/);
  const whole = await page.drop(inCases('fbx-text/Textures/stem.png'));
  assert.deepEqual([whole.error, whole.warnings, whole.demo.clips], ['', [], ['flower']]);
  await page.page.route('**/decoders/*', (route) => route.fulfill({ status: 404 }));
  assert.match((await page.drop(await dracoFile())).error, /\.glb: .*decoder .*could not be fetched/);
  page.problems = [];
  await page.close();
});

test('each kind of picture opens on its page', async () => {
  const patch = await site.open('patch', 'paused');
  const sprite = ase.sprite(6, 5, [[90, ase.layer(), ase.cel(0, paint(6, 5, speckle))], [90]]);
  for (const file of [
    fileOf('a.aseprite', sprite),
    ...['webp-frames/animated.webp', 'webp-frames/frames', 'exif-jpeg/frames'].map(inCases),
  ]) {
    const [{ error, demo }, frames] = [await patch.drop(file), framesOf(file)];
    assert.deepEqual(
      [error, demo.frames, demo.width, demo.height],
      ['', frames.length, frames[0].width, frames[0].height],
    );
  }
  await patch.close();

  const grass = await site.open('grass', 'blades=1000&paused');
  for (const name of ['land.r16', 'land.raw', 'land.exr']) {
    const { error, demo } = await grass.drop(inCases(`height-formats/${name}`));
    assert.deepEqual([error, demo.maps[0]], ['', name]);
  }
  await grass.close();

  const parallax = await site.open('parallax', 'paused');
  for (const kind of ['gif', 'webp']) {
    const { error, demo } = await parallax.drop(
      ...[`${kind}.tmx`, `tiles.${kind}`].map((name) => inCases(`tiled-image-kinds/${name}`)),
    );
    assert.deepEqual([error, demo.map], ['', `${kind}.tmx`]);
  }
  await parallax.close();
});

/** Runs in a page. Draws the images on one another, and gives the pixels. */
async function drawOnCanvas({ images, operation = 'source-over' }) {
  const bitmaps = await Promise.all(
    images.map(({ jpeg, width, data }) =>
      createImageBitmap(jpeg ? new Blob([Uint8Array.from(jpeg)]) : new ImageData(Uint8ClampedArray.from(data), width)),
    ),
  );
  const { width, height } = bitmaps[0];
  const context = new OffscreenCanvas(width, height).getContext('2d');
  for (const bitmap of bitmaps) {
    context.drawImage(bitmap, 0, 0);
    context.globalCompositeOperation = operation;
  }
  return { width, height, data: [...context.getImageData(0, 0, width, height).data] };
}

test("every blend mode and every EXIF turn gives the browser's own picture", async () => {
  const visited = await site.visit('/project/tests/players/pages/');
  const canvas = (job) => visited.page.evaluate(drawOnCanvas, job);
  const [below, above] = [1, 2].map((salt) =>
    paint(40, 40, (x, y) => [...speckle(x, y, 7919 * salt).slice(0, 3), 255]),
  );
  const images = [below, above].map(({ width, data }) => ({ width, data: [...data] }));
  const byChannel = (mix) => ({
    ...below,
    data: below.data.map((value, i) => (i % 4 === 3 ? 255 : mix(value, above.data[i]))),
  });
  const modes = [
    ...'source-over multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light'.split(' '),
    ...'difference exclusion hue saturation color luminosity lighter'.split(' '),
    byChannel((b, a) => Math.max(b - a, 0)),
    byChannel((b, a) => (b === 0 ? 0 : Math.min(Math.round((255 * b) / a), 255))),
  ];
  const frames = modes.map((_, mode) => [100, ase.cel(0, below), ase.cel(1 + mode, above)]);
  frames[0].splice(1, 0, ase.layer(), ...modes.map((_, blend) => ase.layer({ blend })));
  const ours = framesOf(fileOf('modes.aseprite', ase.sprite(40, 40, frames)));
  for (const [blend, operation] of modes.entries()) {
    const { largest } = difference(ours[blend], operation.data ? operation : await canvas({ images, operation }));
    assert.ok(largest <= 2, `mode ${blend} is ${largest} levels off`);
  }

  const jpeg = readFileSync(inCases('exif-jpeg/frames/shot1.jpg'));
  const value = ['\x01\x12\x00\x03\x00\x00\x00\x01\x00', '\x12\x01\x03\x00\x01\x00\x00\x00']
    .map((entry) => jpeg.includes(entry, 0, 'latin1') && jpeg.indexOf(entry, 0, 'latin1') + entry.length)
    .find(Boolean);
  for (let turn = 1; turn <= 8; turn++) {
    jpeg[value] = turn;
    const [frame] = framesOf(fileOf('turned.jpg', jpeg));
    assert.ok(difference(frame, await canvas({ images: [{ jpeg: [...jpeg] }] })).mean < 1, `turn ${turn}`);
  }
  await visited.close();
});
