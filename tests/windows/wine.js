// The Windows programs under Wine, beside the native ones. `./run windows` builds both and runs this.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';

import { readFrames } from '../support/frames.js';
import { demos, nativePicture, root, scratch, stored } from '../support/native.js';
import { difference, readPng } from '../support/pictures.js';
import { cloudGap, diagonalOf, readObj } from '../support/poses.js';
import { startDisplay } from '../support/window.js';

const display = await startDisplay();
const folder = scratch();
const env = {
  ...display.env,
  SDL_VIDEODRIVER: undefined,
  LC_ALL: 'C.UTF-8',
  WINEDEBUG: '-all',
  WINEPREFIX: path.join(root, 'build/windows/wine'),
};
spawnSync('wineboot', ['--init'], { env, stdio: 'ignore' });
after(() => {
  spawnSync('wineserver', ['--kill'], { env });
  display.close();
});

function runUnderWine(demo, ...args) {
  const program = path.join(root, `build/windows/bin/zoetrope-${demo}.exe`);
  const { status, stderr } = spawnSync('wine', [program, ...args], { env, cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
}

for (const demo of demos) {
  test(`${demo} draws what it draws natively`, () => {
    const args = ['--time', '2', '--size', '320x180'];
    runUnderWine(demo, ...args, '--no-ui', '--screenshot', 'shot.png');
    const { mean } = difference(readPng(path.join(folder, 'shot.png')), nativePicture(demo, args));
    assert.ok(mean < 0.5, `the channels differ by ${mean}`);
  });
}

test('an FBX file poses as it should', () => {
  const inCase = (name) => path.join(root, 'tests/cases/fbx-text', name);
  runUnderWine(
    'crowd',
    inCase('flower.fbx'),
    '--count',
    '1',
    '--clip',
    '0',
    '--time',
    '0.25',
    '--export-pose',
    'pose.obj',
  );
  const [ours, right] = [path.join(folder, 'pose.obj'), inCase('expected-0.25.obj')].map(
    (file) => readObj(readFileSync(file, 'utf8')).points,
  );
  assert.ok(cloudGap(ours, right) < 0.003 * diagonalOf(right));
});

test('paths with backslashes and letters from any script open, and earlier output is replaced', () => {
  cpSync(stored('sources/frames'), path.join(folder, 'Zoë/кадры'), { recursive: true });
  for (const mode of ['plain', 'tuned']) runUnderWine('patch', 'Zoë\\кадры', '--mode', mode, '--pack', 'Zoë\\絵');
  runUnderWine('patch', 'Zoë\\絵\\pack.json', '--export-frames', 'out');
  assert.equal(readFrames(path.join(folder, 'out')).length, 3);
});
