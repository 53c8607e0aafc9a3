// The crowd's page, and through it the browser host.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { NodeIO } from '@gltf-transform/core';

import { launch } from '../support/browser.js';
import { root, runDemo, samples, scratch, withoutSamples } from '../support/native.js';
import { readPng } from '../support/pictures.js';
import {
  cloudGap,
  diagonalOf,
  exportPose,
  largestGap,
  loadWithThree,
  poseWithThree,
  readObj,
} from '../support/poses.js';
import { unzip } from '../support/zip.js';

const folder = scratch();
const bat = path.join(root, 'assets/crowd/bat.glb');
const site = await launch({ '/scratch/': folder });
after(site.close);
const LIGHT = 'count=4&msaa=0&no-backdrop&paused';

test('the shared controls work, and the copied link brings the settings back', async () => {
  const page = await site.open('crowd', `${LIGHT}&time=1`);
  assert.ok(Math.abs((await page.click('Step forward', 'Step forward', 'Step back')).time - (1 + 1 / 60)) < 1e-9);
  assert.ok(Math.abs((await page.slide('Time', 0.5)).time - 30) < 1);
  assert.ok((await page.slide('Speed', 0.99)).speed > 3);
  assert.equal((await page.click('classic', 'Texture')).controls['Texture picture'] !== undefined, true);
  assert.equal((await page.press('m')).mode, 'tuned');

  const before = (await page.state()).demo;
  assert.ok((await page.drag([600, 300], [700, 300])).demo.eye[0] < before.eye[0] - 1);
  await page.page.mouse.wheel(0, -300);
  const { demo, allocations } = await page.settle();
  assert.ok(demo.distance < before.distance);
  assert.equal(allocations, 0);

  const shot = await page.downloadScreenshot();
  assert.deepEqual([shot.name, readPng(shot.contents).width], ['zoetrope-crowd.png', 800]);
  await page.click('Copy link');
  await page.page.goto(await page.clipboard());
  assert.ok(Math.abs((await page.settle()).demo.eye[0] - demo.eye[0]) < 0.01);
  await page.close();
});

for (const ratio of [1.5, 2]) {
  test(`touch works on a phone with pixel ratio ${ratio}`, async () => {
    const page = await site.open('crowd', LIGHT, {
      viewport: { width: 360, height: 560 },
      deviceScaleFactor: ratio,
      hasTouch: true,
    });
    const { size, demo } = await page.state();
    assert.deepEqual(size, [360 * ratio, 560 * ratio]);
    const pinched = await page.touch(
      [
        [150, 300],
        [210, 300],
      ],
      [
        [120, 300],
        [240, 300],
      ],
    );
    assert.ok(Math.abs(pinched.demo.distance / demo.distance - 0.5) < 0.02);
    await page.touch([await page.locate('Show the panel')]);
    assert.equal((await page.touch([await page.locate('plain')])).mode, 'plain');
    await page.close();
  });
}

test('files open by drop and picker; a bad one shows its error over the running scene, and names stay text', async () => {
  const page = await site.open('crowd', LIGHT);
  const hostile = path.join(folder, '<b>%s##.glb');
  writeFileSync(hostile, readFileSync(bat).subarray(0, 500));
  const failed = await page.drop(hostile);
  assert.match(failed.error, /^<b>%s##\.glb: is cut short/);
  assert.ok(failed.demo.model === 'bat.glb' && failed.triangles > 0);
  assert.equal(await page.page.locator('b').count(), 0);

  const io = new NodeIO();
  await io.write(path.join(folder, 'split.gltf'), await io.read(bat));
  const opened = await page.pick('Open…', path.join(folder, 'split.gltf'), path.join(folder, 'split.bin'));
  assert.deepEqual([opened.demo.model, opened.error], ['split.gltf', '']);
  await page.close();
});

test('a dropped model is baked as chosen and downloads as one zip, which opens natively and in the page', async () => {
  const page = await site.open('crowd', `${LIGHT}&time=0.3`, { viewport: { width: 800, height: 900 } });
  copyFileSync(bat, path.join(folder, 'mine.glb'));
  await page.drop(path.join(folder, 'mine.glb'));
  await page.slide('Count', 0.01);
  const { demo } = await page.click('Clip', 'flutter', 'Bake and export', 'Bake 0', 'Bake again');
  assert.deepEqual([demo.clips, demo.clip], [['glide', 'flutter'], 1]);
  await page.click('Clip', 'glide');

  const truth = poseWithThree(await loadWithThree(bat), 1, 0.3);
  const pose = readObj((await page.download('Save the pose')).contents.toString());
  assert.ok(largestGap(pose.points, truth) < 0.002 * diagonalOf(truth));

  await page.click('Bake 2', 'Bake 1'); // The last one stays ticked.
  const { file } = await page.download('Save the bake');
  for (const bake of [file, unzip(file, scratch())])
    assert.ok(cloudGap(exportPose(bake, '--time', 0.3).points, truth) < 0.002 * diagonalOf(truth));
  const reopened = (await page.drop(file)).demo;
  assert.deepEqual([reopened.model, reopened.clips], ['mine.glb', ['glide']]);
  await page.close();
});

const tiger = path.join(root, 'assets/crowd/tiger.glb');

test('the panel shows both textures and sizes, and saves the one that is shown', async () => {
  const page = await site.open('crowd', `${LIGHT}&input=/project/assets/crowd/bat.glb`, {
    viewport: { width: 800, height: 1100 },
  });
  const manifestOf = ({ file }) => JSON.parse(readFileSync(path.join(unzip(file, scratch()), 'bake.json'), 'utf8'));
  assert.equal((await page.click('Crowd', 'Bake and export')).demo.storage, 'bones');
  const bones = await page.download('Save the bake');
  assert.equal(manifestOf(bones).version, 2);

  const { demo, controls } = await page.click('Texture', 'Storage', 'Vertices');
  assert.ok(demo.storage === 'vertices' && controls['Texture picture']);
  assert.ok(demo.sizes.vertices > 2 * demo.sizes.bones && demo.sizes.bones > 0);
  await page.click('Texture');
  assert.equal(manifestOf(await page.download('Save the bake')).version, 1);
  assert.equal((await page.drop(bones.file)).demo.storage, 'bones');
  await page.close();
});

test('props and hidden meshes come from the address and from the panel', async () => {
  const [mesh, joint] = ['head', 'head'];
  const address = `${LIGHT}&input=/project/assets/crowd/tiger.glb&clips=0&attach=${joint}=/project/assets/crowd/bat.glb`;
  const page = await site.open('crowd', address, { viewport: { width: 800, height: 1500 } });
  const triangles = (file) => exportPose(file).faces.length;
  const opened = await page.click('Crowd', 'Meshes and props');
  assert.deepEqual(
    [opened.demo.model, opened.demo.triangles, opened.error],
    ['tiger.glb', triangles(tiger) + triangles(bat), ''],
  );
  const headless = (await page.click(`Show ${mesh}`)).demo.triangles;
  assert.ok(headless < opened.demo.triangles);

  await page.click('Copy link');
  await page.page.goto(await page.clipboard());
  assert.equal((await page.settle()).demo.triangles, headless);
  assert.equal(
    (await page.click('Crowd', 'Meshes and props', 'Remove the last')).demo.triangles,
    headless - triangles(bat),
  );
  await page.click('Joint', joint);
  assert.equal((await page.pick('Attach a prop…', bat)).demo.triangles, headless);
  await page.close();
});

test('a tap selects a character, and one on the ground sends it there', async () => {
  const page = await site.open(
    'crowd',
    'input=/project/assets/crowd/tiger.glb&count=1&msaa=0&no-backdrop&paused&orbit=0,50,12',
    {
      viewport: { width: 360, height: 560 },
      hasTouch: true,
    },
  );
  const standing = (await page.touch([[180, 225]])).demo;
  assert.equal(standing.selected.index, 0);
  const goal = [280, 340];
  const sent = (await page.touch([goal])).demo;
  assert.equal(sent.clips[sent.selected.clip], 'run');
  await page.slide('Time', 0.3);
  const there = (await page.settle()).demo;
  assert.ok(Math.hypot(...there.selected.pixel.map((value, i) => value - goal[i])) < 15, `${there.selected.pixel}`);
  assert.notEqual(there.clips[there.selected.clip], 'run');
  assert.equal((await page.drag([60, 100], [120, 100])).demo.selected.index, 0, 'a drag is no click');
  await page.close();
});

const players = [
  [bat, 'flutter', false],
  [path.join(samples, 'gltf/Fox/Fox.glb'), 'Run', withoutSamples],
  [path.join(samples, 'gltf/InterpolationTest/InterpolationTest.glb'), 'Step Rotation', withoutSamples],
];
for (const [model, clip, skip] of players) {
  test(`the three.js example plays the bake of ${path.basename(model)} as three.js skins it`, { skip }, async () => {
    runDemo('crowd', [model, '--storage', 'vertices', '--bake', path.join(folder, clip)]);
    const page = await site.visit(`/project/examples/three/?bake=/scratch/${clip}/&clip=${clip}`, {
      viewport: { width: 320, height: 240 },
    });
    await page.page.waitForFunction(() => window.example);
    const gltf = await loadWithThree(model);
    for (const time of [0.137, 0.9]) {
      const played = await page.page.evaluate(
        async (at) => (await import('/project/tests/browser/vertices.js')).drawnVertices(window.example, at),
        time,
      );
      const truth = poseWithThree(
        gltf,
        gltf.animations.findIndex(({ name }) => name === clip),
        time,
      );
      const points = played.map(([x, y, z]) => truth[0].clone().set(x, y, z));
      assert.ok(cloudGap(points, truth) < 0.0011 * diagonalOf(poseWithThree(gltf)));
    }
    await page.close();
  });
}
