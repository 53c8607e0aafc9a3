// A copied link shows what its author saw.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { stored } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';

const site = await launch();
after(site.close);
const TALL = { viewport: { width: 780, height: 1100 }, deviceScaleFactor: 0.5 };
const scene = async (page) => readPng((await page.downloadScreenshot()).contents);

/** For each demo, a query and then controls to click, or as `[name, place]` to slide. */
const VISITS = {
  crowd: [
    'count=4',
    ['Sky, ground and shadows', 'Optimisations', 'Impostors', ['Pixel error', 0.9], 'Colours', 'LOD'],
    ['Model', 'Tigers', ['Count', 0.15], 'Clip', 'run'],
  ],
  grass: [
    'blades=10000',
    ['Before the storm', ['Height', 0.4], ['Wind', 0.2], ['Clouds', 0.3], ['Scroll', 0.5], 'Thin with distance'],
    ['Look inside', 'Plants', ['Width', 0.7], ['Clumping', 0.9], ['Flowers', 0.8], ['Plumes', 0.5], 'Plants'],
    ['Light and air', ['Sun height', 0.5], ['Sun heading', 0.2], ['Wind heading', 0.8], ['Visibility', 0.3]],
    ['Light and air', 'Land', ['Field size', 0.2], ['Relief', 0.1], 'Jump 100 km'],
  ],
  tiger: [
    'no-grass&time=0',
    ['Creature', 'Chick', 'classic', 'Animation', 'idle', ['Time', 0.6], 'Animation', 'peck', ['Time', 0.8]],
  ],
  patch: ['', ['classic', ['Time', 0.4], 'Highlight what changes', 'Backdrop', 'paper', 'Draw as', 'overdraw (wrong)']],
  parallax: [
    '',
    ['Scene', 'Islands', 'Smooth', 'Jump far', 'Show 1', ['Speed 2', 0.8], 'Overdraw', 'Skip what is hidden'],
  ],
};

for (const [demo, [query, ...steps]] of Object.entries(VISITS)) {
  test(`${demo}: the link brings back every control that was changed`, async () => {
    const page = await site.open(demo, `paused&time=2&msaa=0&${query}`, TALL);
    for (const step of [...steps.flat(), ['Speed', 0.9]])
      await (Array.isArray(step) ? page.slide(...step) : page.click(step));
    if (demo !== 'parallax') await page.drag([740, 150], [700, 170], 'right'); // Its camera would coast on.
    const link = await page.copyLink();
    const before = await scene(page);
    const { settings } = (await page.state()).demo;
    assert.deepEqual((await page.reload(link)).demo.settings, settings);
    assert.equal(await page.copyLink(), link);
    const { share } = difference(await scene(page), before);
    assert.ok(share < 0.005, `${share} of the picture differs: ${link}`);
    await page.close();
  });
}

test('a link made with a dropped model says that it lacks it, and leaves out what depends on it', async () => {
  const page = await site.open('crowd', 'count=4&msaa=0&no-backdrop', TALL);
  await page.drop(stored('sources/creature.glb'));
  await page.slide('Count', 0.1);
  await page.click('Clip', 'hop', 'classic', 'Fit the range to the model');
  const link = await page.copyLink();
  assert.match((await page.state()).notice, /does not hold creature\.glb/);
  assert.deepEqual([...new URL(link).searchParams.keys()].sort(), ['mode', 'msaa', 'no-backdrop']);
  await page.close();
});

test('an address with an unknown parameter, or a clip that only its author has, opens with a note', async () => {
  const page = await site.open('crowd', 'count=4&msaa=0&no-backdrop&paused&si=abc&clip=10', TALL);
  const { notice, warnings, demo } = await page.state();
  assert.match(notice, /: si: is not an option/);
  assert.match(warnings[0], /has no clip "10"/);
  assert.equal(demo.count, 4);
  const opened = await page.drop(stored('sources/creature.glb'));
  assert.deepEqual([opened.demo.model, opened.error, opened.warnings], ['creature.glb', '', []]);
  await page.close();
});
