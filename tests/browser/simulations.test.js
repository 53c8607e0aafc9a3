// Simulations on the crowd's page.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { Vector3 } from 'three';

import { launch } from '../support/browser.js';
import { scratch } from '../support/native.js';
import { difference } from '../support/pictures.js';
import { cloudGap, exportPose, largestGap, readObj } from '../support/poses.js';
import { cloth, splash, writeCache, writeSequence } from '../support/simulations.js';

const site = await launch();
after(site.close);
const vectors = ({ points }) => points.map((point) => new Vector3(...point));
const TALL = { viewport: { width: 800, height: 1100 } };

test('dropped frames open as one object, which a slider plays, and their bake opens again', async () => {
  const page = await site.open('crowd', 'msaa=0&no-backdrop&paused&time=20', TALL);
  const frames = writeSequence(scratch(), splash(), 9, 'ply');
  const { demo, time } = await page.drop(...readdirSync(frames).map((name) => path.join(frames, name)));
  assert.deepEqual([demo.count, demo.storage, time], [1, 'meshes', 0]);
  await page.slide('Clip time', 0.5);
  await page.click('Crowd', 'Bake and export');
  const pose = readObj((await page.download('Save the pose')).contents.toString());
  assert.ok(largestGap(pose.points, vectors(splash()(4))) < 1e-3);

  const { file } = await page.download('Save the bake');
  assert.ok(cloudGap(exportPose(file, '--time', 7 / 24).points, vectors(splash()(7))) < 1e-3);
  const reopened = await page.drop(file);
  assert.deepEqual([reopened.demo.count, reopened.demo.storage, reopened.allocations], [1, 'meshes', 0]);
  await page.close();
});

test('a dropped cloth is crossfaded into a loop from the panel', async () => {
  const page = await site.open('crowd', 'msaa=0&no-backdrop&paused', TALL);
  await page.drop(...writeCache(path.join(scratch(), 'flag.mdd'), cloth(), 91));
  assert.ok((await page.slide('Clip time', 0.99)).time > 2.9);
  await page.slide('Crossfaded loop', 0.33);
  assert.ok(Math.abs((await page.slide('Clip time', 0.9)).time - 1.8) < 0.15);
  await page.close();
});

test('a wall of the siege stands until it is clicked', async () => {
  const page = await site.open('crowd', 'scene=siege&count=1&msaa=0&no-backdrop&paused&time=5');
  const atTime = async (along) => {
    await page.slide('Time', along);
    const { width, data } = await page.picture();
    const rows = Array.from({ length: 80 }, (_, y) =>
      data.subarray(4 * (width * (280 + y) + 480)).subarray(0, 4 * 160),
    );
    return { width: 160, height: 80, data: Buffer.concat(rows) };
  };
  const standing = await atTime(0.1);
  assert.equal(difference(standing, await atTime(0.3)).share, 0);
  await page.page.mouse.click(560, 330);
  await page.settle();
  assert.ok(difference(standing, await atTime(0.5)).share > 0.1);
  await page.close();
});
