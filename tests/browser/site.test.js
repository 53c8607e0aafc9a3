// The gallery, and what the pages do about keyboards, missing WebGL, hidden tabs and slow devices.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { drawWhenWatched, launch, siteFolder } from '../support/browser.js';
import { artifact, demos } from '../support/native.js';

const site = await launch();
after(site.close);
const LIGHT = 'count=4&msaa=0&no-backdrop';
const TINY = { viewport: { width: 320, height: 240 } };

test('the gallery shows every demo, fits a phone, and is walked with Tab', async () => {
  const gallery = await site.visit('/site/', { viewport: { width: 360, height: 640 } });
  await gallery.page.focus('.ways a:last-child');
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

test('the gallery leads with a light, moving herd, which a tick or reduced motion holds still', async () => {
  async function moves({ page }) {
    const look = () => page.screenshot({ clip: { x: 40, y: 100, width: 400, height: 120 } });
    const first = await look();
    for (let tries = 0; tries < 5; tries++) {
      await page.waitForTimeout(150);
      if (!first.equals(await look())) return true;
    }
    return false;
  }
  const gallery = await site.visit('/site/');
  assert.ok(await moves(gallery));
  await gallery.page.getByLabel('Hold the picture still').check();
  assert.ok(!(await moves(gallery)));
  assert.ok(statSync(path.join(siteFolder, 'herd.avif')).size < 600_000);
  await gallery.close();

  const calm = await site.visit('/site/', { reducedMotion: 'reduce' });
  const fetched = await calm.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.deepEqual(fetched.join(' ').match(/herd\.\w+/g), ['herd.jpg']);
  await calm.close();
});

test('keys alone work the panel and the sheet', async () => {
  const page = await site.open('crowd', `${LIGHT}&paused`);
  for (const key of ['n', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown']) await page.press(key);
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

test('without WebGL 2 the page says so, and its shaders can still be read', async () => {
  const page = await site.visit('/site/grass/', {}, () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.page.locator('#message', { hasText: 'needs WebGL 2' }).waitFor();
  await page.page.click('#open-about');
  await page.page.locator('#shader', { hasText: 'void main' }).waitFor();
  await page.close();
});

test('without wasm exceptions or SIMD the page says so in a sentence', async () => {
  const page = await site.visit('/site/patch/', {}, () => (WebAssembly.validate = () => false));
  await page.page.locator('#message', { hasText: 'WebAssembly' }).waitFor();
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

/** A display of 60 Hz, and by the page's clock a device that takes `window.frameMs` over each frame that it draws. */
function slowDevice() {
  let now = 0;
  let drew = false;
  window.frameMs = 250;
  const clear = WebGL2RenderingContext.prototype.clear;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    drew = true;
    clear.call(this, mask);
  };
  const tick = () => {
    now += drew ? window.frameMs : 1000 / 60;
    drew = false;
    requestAnimationFrame(tick);
  };
  tick();
  performance.now = () => now;
}

const visitSlowly = (query) =>
  site.visit(
    `/site/crowd/?no-backdrop&no-impostors&msaa=0&${query}`,
    { ...TINY, deviceScaleFactor: 1.5 },
    slowDevice,
    drawWhenWatched,
  );

test('a slow device gets fewer pixels and a smaller crowd, is told, and gets them back when it has room', async () => {
  const page = await visitSlowly('');
  await page.page.waitForFunction(() => window.zoetrope?.state().size[0] < 260);
  const { adapted, demo } = await page.settle();
  assert.deepEqual(
    [demo.count, adapted],
    [38, 'To keep up with the display, it draws 28% of the pixels and 38 of 300 characters.'],
  );
  await page.page.click('#open-about');
  const link = new URL(await page.page.getAttribute('#link', 'href'));
  await page.page.keyboard.press('Escape');
  assert.deepEqual(
    [...link.searchParams.keys()].filter((key) => /count|time|size|adapt/.test(key)),
    [],
  );

  await page.page.evaluate(() => (window.frameMs = 1000 / 60));
  await page.page.waitForFunction(() => window.zoetrope.state().demo.count > 38);
  await page.close();
});

test('what was asked for stands, however slow the device', async () => {
  for (const query of ['count=300&size=480x150', 'no-adapt', 'time=1']) {
    const page = await visitSlowly(query);
    const { frames } = await page.settle();
    await page.page.waitForFunction((last) => window.zoetrope.state().frames > last, frames + 30);
    const { adapted, size, demo } = await page.state();
    assert.deepEqual([size[0], demo.count, adapted], [480, 300, ''], query);
    await page.close();
  }
});
