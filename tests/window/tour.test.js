// The tour and Compare in a real window.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { stored } from '../support/native.js';
import { startDisplay } from '../support/window.js';

const display = await startDisplay();
after(display.close);

test('the tour works by mouse and by keys, and ends on the file and settings that were asked for', async () => {
  const args = [stored('sources/map.tmx'), '--zoom', 2, '--mode', 'classic', '--size', '800x600', '--tour', 5];
  const window = await display.open('parallax', args);
  assert.equal((await window.until()).demo.zoom, 1.5);
  await window.click('Next');
  await window.until(({ tour, demo }) => tour === 6 && demo.camera[0] >= 1e9);
  await window.click('At the start');
  await window.until(({ demo }) => demo.camera[0] < 1e5);

  display.xdotool('key', 'Next');
  await window.until(({ tour }) => tour === 7);
  await window.click('Compare the modes');
  await window.until(({ comparison }) => comparison);
  await window.click('Copy as Markdown');
  assert.match(display.clipboard(), /^\| plain .*\n\| classic .*\n\| tuned [^]*zoetrope-parallax --tour=7/m);

  display.xdotool('key', 'Escape', 'Escape');
  const { demo, mode } = await window.until(({ tour }) => tour === 0);
  assert.deepEqual([demo.map, demo.zoom, mode], [stored('sources/map.tmx'), 2, 'classic']);
});
