// The desktop host: a real window, its input, its dialogs and shader reloading.
import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, cpSync, existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { nativePicture, root, scratch, tryDemo } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { startDisplay } from '../support/window.js';

const display = await startDisplay();
const { xdotool } = display;
after(display.close);
const light = ['--count', 20, '--size', '800x600', '--no-impostors'];

for (const context of [[], ['--desktop-gl']]) {
  test(`the window shows what the headless host draws ${context}`, async () => {
    const folder = scratch();
    const args = [...light, '--time', 2, '--paused', '--no-ui', '--msaa', 0, ...context];
    const window = await display.open('crowd', args, folder);
    assert.equal((await window.until()).desktop_gl, context.length > 0);
    xdotool('key', 'p');
    await window.click('Save');
    await window.until(() => existsSync(path.join(folder, 'zoetrope-crowd.png')));
    assert.ok(difference(readPng(path.join(folder, 'zoetrope-crowd.png')), nativePicture('crowd', args)).share < 0.002);
    assert.equal(await window.close(), 0);
  });
}

test('mouse, keys, resizing and the file dialog work, and a frame with panels allocates nothing', async () => {
  const folder = scratch();
  copyFileSync(path.join(root, 'assets/crowd/bat.glb'), path.join(folder, 'mine.glb'));
  writeFileSync(path.join(folder, 'broken.glb'), 'glTF');
  const window = await display.open('crowd', [...light, '--msaa', 0, '--no-backdrop'], folder);
  const start = await window.until((state) => state.time > 0.6 && state.allocations === 0);

  const paused = await window.click('Pause');
  assert.ok(Math.abs((await window.click('Step forward')).time - paused.time - 1 / 60) < 1e-9);
  assert.equal((await window.click('plain')).mode, 'plain');
  await window.click('Copy command');
  assert.match(display.clipboard(), /^zoetrope-crowd .*--count=20 .*--mode=plain/);

  xdotool(
    'mousemove',
    '--window',
    window.id,
    600,
    300,
    'click',
    4,
    'mousedown',
    1,
    'mousemove_relative',
    90,
    0,
    'mouseup',
    1,
  );
  await window.until(({ demo }) => demo.distance < start.demo.distance && demo.eye[0] < -1);
  xdotool('windowsize', window.id, 900, 640);
  await window.until(({ size }) => size[0] === 900 && size[1] === 640);

  for (const name of ['Open…', 'broken.glb', 'Open']) await window.click(name);
  const failed = await window.until((state) => state.error);
  assert.match(failed.error, /broken\.glb: is cut short/);
  assert.equal(failed.demo.model, 'bat.glb');
  for (const name of ['Open…', 'mine.glb', 'Open']) await window.click(name);
  await window.until(({ demo, error }) => demo.model.endsWith('mine.glb') && !error);
  assert.equal(await window.close(), 0);
});

test('a saved shader is reloaded; a broken one is named while the scene runs on', async () => {
  const shaders = path.join(scratch(), 'shaders');
  cpSync(path.join(root, 'shaders'), shaders, { recursive: true });
  const window = await display.open('crowd', [...light, '--msaa', 0, '--no-backdrop', '--watch-shaders', shaders]);
  appendFileSync(path.join(shaders, 'scene/frame.glsl'), 'float broken = oops;\n');
  assert.match((await window.until((state) => state.error)).error, /^scene\/frame\.glsl:\d+: .*oops/);
  copyFileSync(path.join(root, 'shaders/scene/frame.glsl'), path.join(shaders, 'scene/frame.glsl'));
  await window.until((state) => !state.error);
  await window.close();
});

test('without a display it says so', () => {
  const { status, stderr } = tryDemo('crowd', [], {
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: 'none' },
    timeout: 60_000,
  });
  assert.equal(status, 1);
  assert.match(stderr, /window: cannot be opened/);
});
