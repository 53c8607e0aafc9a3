// Figures, messages and settings belong to what is on screen.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { drawWhenWatched, launch } from '../support/browser.js';
import { artifact, scratch, stored } from '../support/native.js';
import { difference } from '../support/pictures.js';

const site = await launch();
after(site.close);
const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 800, height: 800 } };
const rows = ({ modes }) => Object.keys(modes);

test("the crowd's table holds one count of one model, and no mode that is not drawing", async () => {
  const page = await site.open('crowd', 'count=300&msaa=0&no-backdrop&paused', COARSE);
  const many = await page.click('plain', 'tuned');
  assert.deepEqual(rows(many), ['plain', 'tuned']);
  const { eye } = (await page.drag([600, 300], [650, 320])).demo;
  const few = await page.slide('Count', 0.15);
  assert.deepEqual([rows(few), few.modes.tuned.drawn, few.demo.eye], [['tuned'], few.demo.count, eye]);
  assert.ok(few.modes.tuned.gpu_bytes < many.modes.tuned.gpu_bytes);

  assert.notEqual((await page.click('classic', 'Fit the range to the model')).demo.max_offset, 2);
  const other = await page.drop(stored('sources/creature.glb'));
  assert.deepEqual([rows(other), other.demo.max_offset], [['classic'], 2]);
  await page.drop(stored('bake'));
  assert.deepEqual(rows(await page.click('plain', 'tuned', 'classic')), ['tuned']);
  await page.close();
});

test("patch's Difference view is not charged to a mode, and parallax starts afresh with each scene", async () => {
  const page = await site.open('patch', 'paused', COARSE);
  await page.drop(stored('sources/frames'));
  const { modes } = await page.click('plain', 'tuned');
  assert.deepEqual((await page.click('Difference')).modes, modes);

  await page.reload('../parallax/?no-adapt&paused');
  assert.deepEqual(rows(await page.click('classic')), ['classic', 'tuned']);
  assert.deepEqual(rows(await page.click('Scene', 'Islands')), ['classic']);
  await page.close();
});

test('an error goes with the next success, and there is a way back to the built-in scene', async () => {
  const page = await site.open('crowd', 'count=4&msaa=0&no-backdrop&paused', COARSE);
  assert.match((await page.drop(stored('sources/frames/f1.png'))).error, /^f1\.png: is a PNG image; this demo takes/);
  assert.equal((await page.drop(stored('sources/creature.glb'))).error, '');
  await page.drop(stored('rig.json'));
  const { error, demo } = await page.click('Back to the built-in scene');
  assert.deepEqual([error, demo.model], ['', 'bat.glb']);
  await page.close();
});

test('Stop, on the first file of all, leads to the built-in scene', async () => {
  const page = await site.visit(
    '/site/patch/?no-adapt&paused&input=/project/tests/cli/repetitive/dots.gif',
    COARSE,
    drawWhenWatched,
  );
  await page.page.waitForFunction(() => window.zoetrope?.state().controls.Stop?.visible);
  const { error, demo } = await page.click('Stop');
  assert.deepEqual([error, demo.frames], ['', 50]);
  await page.close();
});

test('a missing file completes the drop that lacked it, and a broken map hides no other', async () => {
  const folder = path.join(scratch(), 'game');
  const map = readFileSync(stored('sources/map.tmx'), 'utf8');
  cpSync(stored('sources/frames/f1.png'), path.join(folder, 'summer/f1.png'));
  writeFileSync(path.join(folder, 'cave.tmx'), map.replace('frames/', 'winter/'));

  const page = await site.open('parallax', 'paused', COARSE);
  assert.match((await page.drop(folder)).error, /winter\/f1\.png/);
  const completed = await page.drop(stored('sources/frames/f1.png'));
  assert.deepEqual([completed.error, completed.demo.map], ['', 'game/cave.tmx']);

  writeFileSync(path.join(folder, 'field.tmx'), map.replace('frames/', 'summer/'));
  const { demo, warnings } = await page.drop(folder);
  assert.deepEqual([demo.map, demo.maps.length], ['game/field.tmx', 2]);
  assert.match(warnings[0], /winter\/f1\.png/);
  await page.close();
});

test('Japanese, Chinese and Korean names are drawn, and so is the end of a long one', async () => {
  const page = await site.open('parallax', 'paused', { viewport: { width: 800, height: 900 } });
  const map = readFileSync(stored('sources/map.tmx'), 'utf8');
  async function rowOf(name) {
    const file = path.join(scratch(), 'map.tmx');
    writeFileSync(file, map.replace('ground', name));
    const [, top, , bottom] = (await page.drop(file, stored('sources/frames/f1.png'))).controls['Show 0'].box;
    const { width, data } = await page.picture(artifact('names.png'));
    const row = data.subarray(4 * width * Math.ceil(top), 4 * width * Math.floor(bottom));
    return { width, height: row.length / 4 / width, data: row };
  }
  const long = 'Background/Far away/Mountains and clouds/';
  for (const pair of [
    ['じめん', 'そらの'],
    ['地面', '天空'],
    ['바닥', '하늘'],
    [`${long}one`, `${long}two`],
  ])
    assert.ok(difference(await rowOf(pair[0]), await rowOf(pair[1])).largest > 100, pair[0]);
  await page.close();
});
