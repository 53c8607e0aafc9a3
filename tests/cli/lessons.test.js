// The lessons as files and as native programs. tests/cli/looks.test.js has their pictures.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { partsOf } from '../../web/lessons/source.js';
import { demos, lessonPicture, lessonProgram, root } from '../support/native.js';
import { difference } from '../support/pictures.js';

const run = (name, ...args) => spawnSync(lessonProgram(name), args, { encoding: 'utf8' });

for (const name of demos) {
  const source = readFileSync(path.join(root, `lessons/${name}.cpp`), 'utf8');

  test(`${name} is one short file in numbered parts, which names only files that exist`, () => {
    assert.ok(source.split('\n').length <= 300);
    assert.doesNotMatch(source, /#include "(?!zoetrope\/(app\/lesson|gl\/|io\/))/);
    const titles = partsOf(source).map(({ title }) => title);
    assert.deepEqual(titles.splice(-2), ['Things to try', 'What tuned adds']);
    titles.slice(1).forEach((title, index) => assert.ok(title.startsWith(`${index + 1}. `), title));
    const files = [...source.matchAll(/`(\w+\/[\w/-]+\.\w+)`/g)].map((match) => match[1]);
    assert.ok(files.length > 1);
    for (const file of files) assert.ok(existsSync(path.join(root, file)), file);
  });

  test(`${name} moves, and draws the same on the least GPU and on desktop GL`, () => {
    const at = (time, ...args) => lessonPicture(name, ['--size', '160x100', '--time', time, ...args]);
    const first = at(1);
    assert.ok(difference(first, at(1.3)).share > 0.005);
    assert.ok(difference(first, at(1, '--minimum-limits', '--desktop-gl')).mean < 1);
  });

  test(`${name} allocates nothing in a frame`, () => {
    assert.equal(JSON.parse(run(name, '--size', '64x40', '--bench', '5').stdout).allocations, 0);
  });
}

test("a lesson refuses a demo's options and inputs", () => {
  for (const argument of ['--tour', '--compare', '--mode=tuned', 'fox.glb']) {
    const { status, stderr } = run('crowd', '--headless', argument);
    assert.equal(status, 2);
    assert.match(stderr, /^lesson-crowd: .*not expected/);
  }
});

test('parallax fills a wide view to its edge, however far it has scrolled', () => {
  for (const time of [0, 7.7, 1e9]) {
    const { width, height, data } = lessonPicture('parallax', ['--size', '601x150', '--time', time]);
    const reds = Array.from({ length: width }, (_, x) => data[4 * ((height - 1) * width + x)]);
    assert.ok(Math.max(...reds) < 100, `the sky shows through the ground at ${time} s`);
  }
});
