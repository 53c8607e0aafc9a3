// The tiger's page, operated with the real mouse, keys and clipboard.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import validator from 'gltf-validator';

import { launch } from '../support/browser.js';
import { artifact, root, runDemo, scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';

const site = await launch();
after(site.close);

// A quarter of the pixels, for a software renderer's sake.
const COARSE = { deviceScaleFactor: 0.5 };
const WIDE = { ...COARSE, viewport: { width: 1120, height: 700 } };
const QUICK = 'no-grass&msaa=0';
const original = JSON.parse(readFileSync(path.join(root, 'assets/tiger/tiger.json'), 'utf8'));

async function printed(page) {
  await page.click('Print Pose');
  return JSON.parse(await page.clipboard());
}

async function placeOf(page, part) {
  await page.page.waitForFunction(() => window.zoetrope.state().demo.camera_settled);
  return (await page.settle()).demo.places[part];
}

test('step a frame, print it, disable the grass, edit, and find the edit after a reload and a lost context', async () => {
  const page = await site.open('tiger', 'paused&msaa=0&part=head', COARSE);
  const meadow = await page.picture();
  assert.equal((await page.click('Disable Grass')).demo.grass, false);
  assert.ok(difference(meadow, await page.picture()).share > 0.15);

  assert.equal((await page.click('Display Frame')).demo.holding, true);
  assert.equal((await page.slide('Frame Number', 1.5 / 20)).demo.frame, 1);
  const before = await printed(page);
  assert.deepEqual(before, JSON.parse(runDemo('tiger', ['--frame', 1, '--print-pose'])));

  assert.equal((await page.slide('Y', 0.6)).demo.unsaved, true);
  const edited = await printed(page);
  assert.ok(edited.rotations.head[1] > 25);

  await page.page.reload();
  assert.match((await page.settle()).notice, /unsaved work/);
  await page.click('Disable Grass');
  await page.loseContext();
  await page.slide('Frame Number', 1.5 / 20);
  assert.deepEqual(await printed(page), edited);
  assert.equal((await page.click('Revert')).demo.unsaved, false);
  await page.close();
});

test('pose by dragging, paste, make a clip, undo it all, save and export', async () => {
  const page = await site.open('tiger', `${QUICK}&clip=idle&frame=0`, WIDE);
  const rest = await printed(page);
  const [x, y] = await placeOf(page, 'left_forearm');
  const goal = [x - 22, y - 12];
  const { demo } = await page.drag([x, y], goal);
  assert.equal(demo.part, 'left_forearm');
  assert.ok(demo.places.left_forearm[0] < x - 5, 'the part follows the pointer');
  const posed = await printed(page);
  assert.notDeepEqual(posed.rotations.left_forearm, rest.rotations.left_forearm);

  await page.click('Onion skin');
  await page.press(']');
  await page.click('Paste Pose');
  assert.deepEqual(await printed(page), posed);
  await page.click('Mirror pose');
  assert.equal((await printed(page)).rotations.right_forearm[0], posed.rotations.left_forearm[0]);
  await page.picture(artifact('tiger-editor.png'));

  await page.click('New clip', 'Name');
  await page.page.keyboard.type('w##1');
  assert.equal((await page.press('Enter')).demo.clip, 'w##1');
  assert.deepEqual((await page.click('Add key', 'Copy key')).demo.key_times, [0, 1, 1.5]);
  const [left, , right, bottom] = (await page.state()).controls.Timeline.box;
  const at = (time) => [left + 10 + ((right - left - 20) * time) / 2, bottom - 12];
  assert.deepEqual((await page.drag(at(1.5), at(0.5))).demo.key_times, [0, 0.5, 1]);
  assert.deepEqual((await page.click('Delete key')).demo.key_times, [0, 1]);

  const glb = await page.download('Export glTF');
  const report = await validator.validateBytes(new Uint8Array(glb.contents));
  assert.deepEqual(
    [report.issues.numErrors, report.issues.numWarnings, report.info.animationCount],
    [0, 0, original.clips.length + 1],
  );

  for (let step = 0; step < 8; step++) await page.page.keyboard.press('Control+z');
  assert.equal((await page.settle()).demo.unsaved, true);
  assert.equal((await page.click('Undo')).demo.unsaved, false);
  await page.click('Redo');
  const saved = await page.download('Save');
  const file = path.join(scratch(), saved.name);
  writeFileSync(file, saved.contents);
  assert.deepEqual(JSON.parse(runDemo('tiger', [file, '--clip', 'idle', '--print-pose'])), posed);
  assert.equal((await page.settle()).demo.unsaved, false);
  await page.close();
});

test('it obeys keys and buttons, watches the pointer, and opens another creature', async () => {
  const page = await site.open('tiger', QUICK, COARSE);
  assert.equal((await page.click('Dynamic', 'State run')).demo.clip, 'run');
  assert.equal((await page.press('4')).demo.clip, 'sit');
  await page.page.mouse.move(780, 160);
  await page.page.waitForFunction(() => window.zoetrope.state().demo.gaze[1] > 10);
  assert.equal((await page.settle()).allocations, 0);
  assert.equal((await page.click('Play Animation')).paused, true);
  assert.equal((await page.click('Animation', 'pounce')).demo.state, '');

  assert.equal((await page.drop(path.join(root, 'assets/tiger/chick.json'))).demo.rig, 'chick');
  const refused = await page.drop(path.join(root, 'package.json'));
  assert.match(refused.error, /package\.json: is not a zoetrope-rig file/);
  assert.equal(refused.demo.rig, 'chick');
  page.problems = page.problems.filter((problem) => !problem.includes('package.json'));
  await page.close();
});
