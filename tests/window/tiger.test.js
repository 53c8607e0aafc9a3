// The tiger's editor in a real window.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startDisplay } from '../support/window.js';

const display = await startDisplay();
after(display.close);

test('unsaved work survives a killed process', async () => {
  const args = ['--no-grass', '--msaa', 0, '--size', '800x600', '--frame', 2];
  const first = await display.open('tiger', args);
  await first.click('Delete key');
  const edited = await first.until(({ demo }) => demo.unsaved);
  assert.equal(edited.demo.key_times.length, 19);
  await first.close('SIGKILL');

  const second = await display.open('tiger', args);
  assert.deepEqual((await second.until()).demo.key_times, edited.demo.key_times);
  await second.click('Undo');
  await second.until(({ demo }) => demo.key_times.length === 20 && !demo.unsaved);
});
