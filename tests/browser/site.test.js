// The gallery, and what the pages do about keyboards, missing WebGL, hidden tabs and slow devices.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { launch } from '../support/browser.js';
import { artifact, demos } from '../support/native.js';

const site = await launch();
after(site.close);
const LIGHT = 'count=4&msaa=0&no-backdrop';
const TINY = { viewport: { width: 320, height: 240 } };

test('the gallery shows every demo, fits a phone, and is walked with Tab', async () => {
  const gallery = await site.visit('/site/', { viewport: { width: 360, height: 640 } });
  for (const demo of demos) {
    await gallery.page.keyboard.press('Tab');
    const card = await gallery.page.$eval(':focus', (link) => [
      link.getAttribute('href'),
      link.querySelector('img').naturalWidth,
    ]);
    assert.deepEqual(card, [`${demo}/`, 1280]);
  }
  assert.equal(await gallery.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await gallery.page.screenshot({ path: artifact('gallery-phone.png'), fullPage: true });
  await gallery.close();
});

test('keys alone work the panel and the sheet', async () => {
  const page = await site.open('crowd', `${LIGHT}&paused`);
  for (const key of ['n', 'ArrowDown', 'ArrowDown', 'ArrowDown']) await page.press(key);
  await page.picture(artifact('keyboard.png'));
  const chosen = await page.press('Space');
  assert.ok(chosen.mode !== 'tuned' && chosen.paused, 'Space goes to the panel');
  await page.press('Escape');
  assert.equal((await page.press('Space')).paused, false);

  for (const key of ['Tab', 'Enter']) await page.page.keyboard.press(key);
  await page.page.locator('#shader button', { hasText: 'tracks.glsl' }).press('Enter');
  await page.page.locator('#shader', { hasText: 'position_code' }).waitFor();
  await page.page.keyboard.press('Escape');
  await page.page.locator('#canvas:focus').waitFor();
  await page.close();
});

test('a wrong address gets a message', async () => {
  const page = await site.visit('/site/crowd/?count=<i>');
  assert.match(await page.page.locator('#message', { hasText: '--count' }).textContent(), /--count <i>: expected/);
  await page.close();
});

test('without WebGL 2 the page says so, and its shaders can still be read', async () => {
  const page = await site.visit('/site/grass/', {}, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.page.locator('#message', { hasText: 'needs WebGL 2' }).waitFor();
  await page.page.click('#open-about');
  await page.page.locator('#shader', { hasText: 'void main' }).waitFor();
  await page.close();
});

test('a hidden tab draws nothing', async () => {
  const page = await site.open('crowd', LIGHT, TINY);
  const hide = (value) =>
    page.page.evaluate(
      (hidden) => void Object.defineProperty(document, 'hidden', { value: hidden, configurable: true }),
      value,
    );
  await hide(true);
  const { frames } = await page.state();
  assert.equal((await page.settle()).frames, frames);
  await hide(false);
  assert.ok((await page.settle()).frames > frames);
  await page.close();
});

/** A device on which, by the page's clock, every frame takes a quarter of a second. */
function slowDevice() {
  const now = performance.now.bind(performance);
  let delay = 0;
  const tick = () => ((delay += 250), requestAnimationFrame(tick));
  tick();
  performance.now = () => now() + delay;
}

async function afterFrames(query, count) {
  const page = await site.visit(
    `/site/crowd/?no-backdrop&msaa=0&${query}`,
    { ...TINY, deviceScaleFactor: 1.5 },
    slowDevice,
  );
  const { frames } = await page.settle();
  await page.page.waitForFunction((last) => window.zoetrope.state().frames > last, frames + count);
  const { adapted, size, demo } = await page.state();
  await page.close();
  return [size[0], demo.count, adapted];
}

test('a slow device gets fewer pixels, then a smaller crowd, and is told; what was asked for stands', async () => {
  assert.deepEqual(await afterFrames('', 60), [
    320,
    37,
    'This device is slow, so it draws 37 characters instead of 300.',
  ]);
  assert.deepEqual(await afterFrames('count=300&size=300x150', 25), [300, 300, '']);
  for (const query of ['no-adapt', 'time=1']) assert.deepEqual(await afterFrames(query, 15), [480, 300, '']);
});
