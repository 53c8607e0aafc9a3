// The tiger's editor in a real window.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { scratch, stored } from '../support/native.js';
import { startDisplay } from '../support/window.js';

const display = await startDisplay();
after(display.close);

test('unsaved work survives a killed process', async () => {
  const args = ['--no-grass', '--msaa', 0, '--size', '800x800', '--frame', 2];
  const first = await display.open('tiger', args);
  await first.click('Delete key');
  const edited = await first.until(({ demo }) => demo.unsaved);
  assert.equal(edited.demo.key_times.length, 19);
  await first.close('SIGKILL');

  const second = await display.open('tiger', args);
  assert.deepEqual((await second.until()).demo.key_times, edited.demo.key_times);
  await second.click('Revert');
  await second.until(({ demo }) => demo.key_times.length === 20 && !demo.unsaved);
});

test('unsaved work as version 1 kept it comes back', async () => {
  const folder = path.join(display.env.XDG_DATA_HOME, 'zoetrope/tiger');
  rmSync(folder, { recursive: true, force: true });
  cpSync(stored('unsaved'), folder, { recursive: true });
  const { demo } = await (await display.open('tiger', ['--no-grass', '--msaa', 0, '--size', '640x480'])).until();
  assert.deepEqual([demo.rig, demo.key_times, demo.unsaved], ['wagger', [0, 0.375], true]);
});

test('a file that changes on disk reloads, unless that would lose an edit', async () => {
  const file = path.join(scratch(), 'pet.json');
  const rig = JSON.parse(readFileSync(stored('rig.json'), 'utf8'));
  const save = (name) => writeFileSync(file, JSON.stringify({ ...rig, name }));
  save('first');
  const window = await display.open('tiger', [file, '--no-grass', '--msaa', 0, '--size', '800x800', '--frame', 0]);
  await window.until(({ demo }) => demo.rig === 'first');
  writeFileSync(file, '{"format": "zoetr');
  await window.until(({ error, demo }) => /pet\.json: is not valid JSON/.test(error) && demo.rig === 'first');
  save('second');
  await window.until(({ error, demo }) => demo.rig === 'second' && !demo.unsaved && error === '');

  await window.click('Add key');
  await window.until(({ demo }) => demo.unsaved);
  save('third');
  const kept = await window.until(({ warnings }) => /has changed on disk/.test(warnings.join()));
  assert.equal(kept.demo.rig, 'second');
});
