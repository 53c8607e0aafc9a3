// Building a creature on the tiger's page, animating it, and taking it over the hills and into the crowd.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { PNG } from 'pngjs';

import { randomProject } from '../support/blockbench.js';
import { drawWhenWatched, launch } from '../support/browser.js';
import { paint } from '../support/frames.js';
import { scratch } from '../support/native.js';

const site = await launch();
after(site.close);

const WIDE = { deviceScaleFactor: 0.5, viewport: { width: 1200, height: 1100 } };
const open = (query, context = WIDE) =>
  site.visit(`/site/tiger/?no-grass&no-adapt&msaa=0&${query}`, context, drawWhenWatched);
const saved = async (page) => JSON.parse((await page.download('Save')).contents);
const moved = ([x, y], dx, dy) => [x + dx, y + dy];
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

async function still(page) {
  await page.settle();
  await page.page.waitForFunction(() => window.zoetrope.state().demo.camera_settled);
  return (await page.settle()).demo;
}

function fileOf(name, contents) {
  const file = path.join(scratch(), name);
  writeFileSync(file, contents);
  return file;
}

test('a six-legged walker is built from nothing by pointer, saved, reloaded and sent to the crowd', async () => {
  const page = await open('');
  await page.settle();
  await page.click('New creature', 'From nothing', 'Resize');
  let { handles } = await still(page);
  await page.drag(handles.left, moved(handles.left, 14, 0));
  await page.click('+ Box', 'Move');
  ({ handles } = await still(page));
  await page.drag(handles.y, moved(handles.y, 0, -12));
  await page.click('+ Eyes', 'body', '+ Bug leg', '+ Bug leg', '+ Bug leg');
  const { places } = await still(page);
  const spots = fileOf('spots.png', PNG.sync.write(paint(8, 8, (x, y) => [255, 40 * x, 30 * y, 255])));
  assert.equal((await page.dropAt(moved(places.body, 0, -25), spots)).error, '');
  const walking = await page.click('Footfall', 'Trot or tripod', 'New gait');
  assert.deepEqual([walking.demo.clip, walking.demo.states, walking.paused], ['trot', ['idle', 'trot'], false]);
  await page.slide('Tempo', 0.7);

  const file = await page.download('Save');
  const rig = JSON.parse(file.contents);
  const [body, head] = rig.parts;
  assert.equal(rig.parts.filter(({ paw }) => paw).length, 6);
  assert.ok(body.size[0] > 0.85 && body.center[0] === 0, `both sides of the body move out: ${body.size}`);
  assert.ok(head.pivot[1] > 0.02 && head.pivot[0] === 0);
  assert.ok(Object.values(body.paint).includes('spots'));
  assert.ok(rig.clips[1].speed > 0 && rig.clips[1].duration < 0.6);

  assert.deepEqual(
    Object.keys((await page.reload()).demo.places),
    rig.parts.map(({ name }) => name),
  );
  assert.deepEqual(await saved(page), rig);
  await page.click('Creature', 'Chick');
  assert.deepEqual([(await page.drop(file.file)).warnings, await saved(page)], [[], rig]);

  await Promise.all([page.page.waitForURL(/crowd/), page.page.mouse.click(...(await page.locate('See it as a herd')))]);
  const herd = await page.settle();
  assert.deepEqual([herd.error, herd.demo.clips], ['', ['idle', 'trot']]);
  await page.page.goBack();
  assert.equal((await page.settle()).demo.rig, 'creature');
  await page.close();
});

test('a dragged paw takes its leg along, pinned paws stay, and each drag is one undo', async () => {
  const page = await open('clip=idle&frame=0&part=head');
  const before = (await still(page)).places;
  const goal = moved(before.left_front_paw, -25, -35);
  let { places } = (await page.drag(before.left_front_paw, goal)).demo;
  assert.ok(gap(places.left_front_paw, goal) < 6, `${places.left_front_paw} is not at ${goal}`);
  assert.ok(gap(places.left_forearm, before.left_forearm) > 10);
  assert.equal((await page.click('Undo')).demo.unsaved, false);

  const { handles } = (await page.click('Pin paws', 'Move', 'body')).demo;
  ({ places } = (await page.drag(handles.y, moved(handles.y, 0, 25))).demo);
  assert.ok(places.body[1] > before.body[1] + 20);
  for (const paw of ['left_front_paw', 'right_hind_paw']) assert.ok(gap(places[paw], before[paw]) < 1, paw);
  assert.equal((await saved(page)).version, 1);

  const sticks = (await page.click('Resize', 'head')).demo.handles;
  await page.drag(sticks.y, moved(sticks.y, 0, -30));
  await page.click('Waves', 'Add wave', 'Bob and blinks', 'Add blink', 'States', 'Add state', 'Enters by', 'pounce');
  const { version, clips, states } = await saved(page);
  assert.deepEqual([version, clips[0].waves.at(-1).parts[0], clips[0].blinks.length], [2, 'head', 4]);
  assert.ok(clips[0].keys[0].pose.scales.head[1] > 1.1);
  assert.deepEqual(states.at(-1), { name: 'idle', clip: 'idle', enter: 'pounce' });
  await page.close();
});

test('a Blockbench project opens, and is steered by a tap and by keys', async () => {
  const page = await open('', { ...WIDE, viewport: { width: 900, height: 800 } });
  await page.settle();
  const ship = await page.drop(fileOf('ship.bbmodel', JSON.stringify(randomProject(1, '5.0'))));
  assert.deepEqual([ship.error, ship.demo.rig, ship.demo.states], ['', 'ship', ['sway', 'sink']]);
  assert.equal((await page.download('Save')).name, 'ship.json');

  await page.click('Creature', 'Tiger', 'Steer over hills');
  const until = (holds) => page.page.waitForFunction(`(${holds})(window.zoetrope.state().demo)`);
  await page.page.mouse.click(700, 560);
  await until((demo) => demo.clip === 'walk');
  await until((demo) => demo.clip === 'idle' && Math.hypot(...demo.steering.position) > 1);
  await page.page.keyboard.down('w');
  await until((demo) => demo.clip === 'run');
  assert.equal((await page.settle()).allocations, 0);
  await page.page.keyboard.up('w');
  assert.equal((await page.click('Display Frame')).demo.steering, undefined);
  await page.close();
});
