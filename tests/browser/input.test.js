// Fingers on the panels, and what Safari and a Mac ask of a page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { drawWhenWatched, launch } from '../support/browser.js';
import { artifact } from '../support/native.js';

const site = await launch();
after(site.close);
const QUICK = 'no-grass&msaa=0&paused';
const COARSE = { deviceScaleFactor: 0.5, viewport: { width: 1000, height: 800 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

test('on a phone a swipe from a slider scrolls, a pinch poses nothing, and the held key stays', async () => {
  const page = await site.open('tiger', `${QUICK}&frame=3`, PHONE);
  await page.touch([await page.locate('Show the panel')]);
  const [x, y] = await page.locate('Duration');
  const swiped = await page.touch([[x, y]], [[x + 3, y - 20]], [[x + 20, y - 60]]);
  assert.ok(Math.abs((await page.locate('Duration'))[1] - (y - 60)) < 3, 'the panel follows the finger');
  assert.equal(swiped.demo.unsaved, false);
  await page.picture(artifact('tiger-sheet.png'));

  const [left, top] = swiped.demo.places.head;
  assert.ok(top < 0.55 * 640, 'the creature is above the sheet');
  const fingers = (closer) => [
    [left + closer, top],
    [left + 100 - closer, top + 10],
  ];
  await page.touch(fingers(0), fingers(12), fingers(25));
  const { demo } = await page.touch([[30, 40]], [[60, 40]], [[100, 45]]);
  assert.deepEqual([demo.unsaved, demo.holding, demo.frame], [false, true, 3]);

  const [from, along] = await page.locate('Duration');
  assert.equal((await page.touch([[from, along]], [[from + 20, along]], [[from + 40, along]])).demo.unsaved, true);
  await page.close();
});

/** As WebKit does, lets the picker and the clipboard be used only while the user's own event is handled. */
function webKitRules() {
  window.allowed = [];
  const guard = (name) => async () => void window.allowed.push([name, window.event?.isTrusted === true]);
  HTMLInputElement.prototype.click = guard('picker');
  navigator.clipboard.writeText = guard('copy');
  navigator.clipboard.readText = guard('paste');
  window.prevented = [];
  window.addEventListener(
    'keydown',
    (event) => setTimeout(() => event.defaultPrevented && window.prevented.push(event.key)),
    true,
  );
  Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' });
}

test('the picker and the clipboard are used within the click, the tap or the key itself', async () => {
  const page = await site.visit(
    `/site/tiger/?no-adapt&${QUICK}`,
    { ...COARSE, hasTouch: true },
    webKitRules,
    drawWhenWatched,
  );
  await page.settle();
  await page.click('Copy link', 'Paste Pose', 'Dismiss');
  await page.touch([await page.locate('Open…')]);
  await page.press('Meta+o');
  assert.deepEqual(
    await page.page.evaluate(() => window.allowed),
    ['copy', 'paste', 'picker', 'picker'].map((name) => [name, true]),
  );
  assert.equal(await page.page.getAttribute('#picker', 'accept'), '', 'iOS greys out what it does not know');

  await page.press('Alt+ArrowLeft');
  assert.deepEqual(
    (await page.page.evaluate(() => window.prevented)).filter((key) => !/Meta|Alt/.test(key)),
    ['o'],
  );
  await page.close();
});

test('Cmd+S, which gets no key-up on a Mac, saves each time and once when held; Ctrl+V pastes into a field', async () => {
  const page = await site.open('tiger', `${QUICK}&frame=0`, COARSE);
  let saves = 0;
  page.page.on('download', () => saves++);
  const session = await page.page.context().newCDPSession(page.page);
  await page.page.keyboard.down('Meta');
  for (const autoRepeat of [false, true, true, false]) {
    const key = { key: 's', code: 'KeyS', windowsVirtualKeyCode: 83, modifiers: 4 };
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', autoRepeat, ...key });
    await page.settle();
  }
  await page.page.keyboard.up('Meta');

  await page.page.evaluate(() => navigator.clipboard.writeText('歩く'));
  await page.click('Name');
  await page.press('Control+v');
  assert.equal((await page.press('Enter')).demo.clip, '歩く');
  assert.equal(saves, 2);
  await page.close();
});
