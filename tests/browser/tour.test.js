// Walks each tour to its end, by keyboard on a desktop and by touch on a phone. With TOUR_PICTURES=1 it also leaves a
// picture of every step among the artifacts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { drawWhenWatched, launch } from '../support/browser.js';
import { artifact, demos, root, stored } from '../support/native.js';

const site = await launch();
after(site.close);

const DESKTOP = { viewport: { width: 1100, height: 640 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const withPictures = Boolean(process.env.TOUR_PICTURES);
const stepsOf = (demo) => JSON.parse(readFileSync(path.join(root, 'assets', demo, 'tour.json'), 'utf8')).steps;

/** As drawWhenWatched, for shadow maps too. */
function drawNothing() {
  for (const name of ['drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      draw.call(this, ...args.slice(0, -1), 0);
    };
  }
}

async function visit(demo, query, context) {
  const address = `/site/${demo}/?no-adapt&msaa=0&${query}`;
  const page = await site.visit(address, context, withPictures ? drawWhenWatched : drawNothing);
  await page.settle();
  return page;
}

async function assertShows(page, step, number) {
  const state = await page.settle();
  assert.deepEqual([state.tour, state.error, state.warnings], [number, '', []]);
  const card = page.page.getByRole('complementary', { name: step.title });
  assert.equal(await card.locator('#tour-text').textContent(), step.text);
  assert.equal(new URL(page.page.url()).searchParams.get('tour'), `${number}`);
  const asked = `${step.options} ${Object.values(step.choices ?? {})[0]}`.match(/--mode (\w+)/);
  assert.equal(state.mode, asked?.[1] ?? 'tuned');
  assert.ok(await card.locator('#tour-step').evaluate((part) => part.scrollWidth <= part.clientWidth));
  if (step.costs) await card.locator('#tour-costs', { hasText: /^\d/ }).waitFor();
  if (!step.shader) return;
  const source = readFileSync(path.join(root, 'shaders', step.shader.file), 'utf8');
  const lines = (await card.locator('#tour-lines').textContent()).split('\n');
  assert.ok(lines[0].includes(step.shader.from) && lines.length < 10);
  for (const line of lines) assert.ok(source.includes(line), line);
}

/** Leaves the step's control at its far end. */
async function tryControl(page, step, press) {
  for (const label of Object.keys(step.choices ?? {}).slice(1)) {
    await press(page.page.getByRole('button', { name: label, exact: true }));
    await page.page.getByRole('button', { name: label, exact: true, pressed: true }).waitFor();
    assert.equal((await page.settle()).error, '');
  }
  if (!step.slider) return;
  const slider = page.page.getByRole('slider', { name: step.slider.label });
  for (const [key, value] of [
    ['End', step.slider.most],
    ['Home', step.slider.least],
  ]) {
    await slider.press(key);
    assert.equal(parseFloat((await slider.getAttribute('aria-valuetext')).replace(',', '')), value);
    assert.equal((await page.settle()).error, '');
  }
}

for (const demo of demos) {
  const steps = stepsOf(demo);

  test(`${demo}'s tour has the shape of one`, () => {
    assert.ok(steps.length >= 6 && steps.length <= 9);
    assert.equal(steps.at(-1).action, 'open');
    for (const { title, text, choices, slider, action } of steps) {
      assert.ok([2, 3].includes(text.match(/[.?](\s|$)/g).length), title);
      assert.equal([choices, slider, action].filter(Boolean).length, 1, title);
    }
  });

  for (const [name, context] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`${demo}'s tour on a ${name}`, async () => {
      const page = await visit(demo, 'tour', context);
      const press = (button) => (context.hasTouch ? button.tap() : button.press('Enter'));
      for (const [index, step] of steps.entries()) {
        await assertShows(page, step, index + 1);
        if (step.action === 'compare' && (withPictures || (context === PHONE && demo !== 'crowd'))) {
          await press(page.page.getByRole('button', { name: 'Compare the modes' }));
          assert.match((await page.settle()).comparison, /\| classic \| \d.*\n\| tuned \| \d/);
        }
        if (withPictures) await page.picture(artifact(`tour-${demo}-${name}-${index + 1}.png`));
        if (context === DESKTOP) await tryControl(page, step, press);
        const lessonLink = page.page.locator(`#tour a[href="../lessons/${demo}/"]`);
        assert.equal(await lessonLink.isVisible(), step === steps.at(-1));
        if (step === steps.at(-1)) break;
        await (context.hasTouch ? page.page.tap('#tour-next') : page.page.keyboard.press('PageDown'));
      }
      const button = page.page.getByRole('button', { name: 'Try your own file' });
      await Promise.all([page.page.waitForEvent('filechooser'), press(button)]);
      assert.equal((await page.settle()).tour, 0);
      assert.ok(!new URL(page.page.url()).searchParams.has('tour') && (await page.page.isHidden('#tour')));
      await page.close();
    });
  }
}

test('a first visit offers the tour beside a working scene, and a second does not', async () => {
  const page = await visit('parallax', 'paused', DESKTOP);
  assert.ok(await page.page.isVisible('#offer'));
  assert.equal((await page.press('Space')).paused, false);
  await page.page.click('#offer-take');
  assert.equal((await page.settle()).tour, 1);
  assert.equal((await page.press('Escape')).tour, 0);
  await page.reload();
  assert.ok(await page.page.isHidden('#offer'));
  await page.page.click('#open-about');
  await page.page.click('#about-tour');
  assert.equal((await page.settle()).tour, 1);
  await page.page.locator('#tour-title:focus').waitFor();
  await page.close();
});

test("a step's link shows what walking there does, and its control changes the scene", async () => {
  const page = await visit('crowd', 'tour=5', DESKTOP);
  const { demo: linked } = await page.state();
  assert.equal(linked.storage, 'vertices');
  await page.page.getByRole('button', { name: 'Bones' }).click();
  assert.equal((await page.settle()).demo.storage, 'bones');
  assert.equal((await page.press('PageDown')).demo.count, 3000);
  await page.drag([700, 200], [800, 260]);
  const { demo: walked } = await page.press('PageUp');
  for (const key of ['count', 'clip', 'storage', 'distance']) assert.equal(walked[key], linked[key], key);
  assert.ok(Math.hypot(...walked.eye.map((value, axis) => value - linked.eye[axis])) < 0.01);
  await page.close();
});

test("leaving brings back the visitor's file, settings, edits and undo", async () => {
  const page = await visit('tiger', 'no-grass&paused&time=3&mode=classic', DESKTOP);
  await page.drop(stored('rig.json'));
  const opened = await page.press('e');
  const edited = await page.press('k');
  assert.ok(edited.demo.unsaved && edited.demo.key_times.length > opened.demo.key_times.length);
  const storage = () => page.page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  const [link, kept] = [await page.copyLink(), await storage()];

  assert.equal((await page.click('Take the tour')).demo.rig, 'tiger');
  await page.page.focus('#canvas');
  assert.ok((await page.press('k')).demo.unsaved, "the tour's own tiger is edited");
  assert.equal(await storage(), kept);
  await page.loseContext();
  const back = await page.press('Escape');
  assert.deepEqual([back.tour, back.mode, back.time, back.paused], [0, 'classic', 3, true]);
  assert.deepEqual([back.demo.rig, back.demo.key_times], ['wagger', edited.demo.key_times]);
  assert.equal(await page.copyLink(), link);
  assert.deepEqual((await page.press('Control+z')).demo.key_times, opened.demo.key_times);
  await page.close();
});

test('a file dropped on the tour ends it, and opens', async () => {
  const page = await visit('grass', 'tour=4', PHONE);
  const { tour, demo } = await page.drop(stored('meadow.json'));
  assert.ok(tour === 0 && demo.settings.cloud_cover > 0.6);
  await page.close();
});

test('Compare copies a table of every mode with the renderer, and puts mode and time back', async () => {
  const page = await visit('crowd', 'count=20&no-backdrop&mode=classic&paused&time=2', DESKTOP);
  const { mode, time, paused } = await page.click('Compare the modes', 'Copy as Markdown');
  assert.deepEqual([mode, time, paused], ['classic', 2, true]);
  const table = await page.clipboard();
  assert.match(table, /^Zoetrope Crowd, at 1100x640 .*SwiftShader/);
  assert.deepEqual(table.match(/(?<=^\| )[a-z]+(?= \| \d)/gm), ['plain', 'classic', 'tuned']);
  assert.equal((await page.click('Close')).comparison, '');
  await page.close();
});
