// A write never destroys an input, and a folder never opens as a mix of two outputs.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, linkSync, readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { movingSquare, premultiplied, readFrames, writeFrames } from '../support/frames.js';
import { assertRefused, contentsOf, program, runDemo, scratch, stored, tryDemo } from '../support/native.js';
import { difference } from '../support/pictures.js';

const small = ['--size', '32x32', '--msaa', 0];

/** A folder of the user's files, some under names that our outputs have too. */
function workshop() {
  const folder = scratch();
  const at = (name) => path.join(folder, name);
  cpSync(stored('sources'), folder, { recursive: true });
  for (const name of ['rig.json', 'meadow.json']) cpSync(stored(name), at(name));
  cpSync(at('creature.glb'), at('mesh.glb'));
  cpSync(at('frames/f1.png'), at('pages/page0.png'));
  cpSync(at('frames/f1.png'), at('pages/0000.png'));
  symlinkSync('rig.json', at('soft.glb'));
  linkSync(at('rig.json'), at('hard.glb'));
  symlinkSync('pages', at('linked'));
  return folder;
}

for (const [demo, ...args] of [
  ['crowd', 'creature.glb', '--bake', '.', '--bake-format', 'openvat'],
  ['crowd', 'mesh.glb', '--bake', '.'],
  ['crowd', 'mesh.glb', '--export-pose', './frames/../mesh.glb'],
  ['grass', '--height-map', 'frames/f1.png', '--screenshot', 'frames/f1.png'],
  ['grass', 'frames/f1.png', '--save-settings', 'frames/f1.png'],
  ['tiger', 'rig.json', '--export-gltf', 'rig.json'],
  ['tiger', 'rig.json', '--export-gltf', 'soft.glb'],
  ['tiger', 'rig.json', '--export-gltf', 'hard.glb'],
  ['patch', 'pages', '--pack', 'pages'],
  ['patch', 'pages', '--export-frames', 'linked'],
  ['parallax', 'map.tmx', '--export-map', 'frames/f1.png'],
]) {
  test(`${demo} ${args.join(' ')} is refused, and changes nothing`, () => {
    const cwd = workshop();
    const before = contentsOf(cwd);
    const { status, stderr } = tryDemo(demo, [...args, ...small], { cwd });
    assert.equal(status, 1, stderr);
    assert.match(stderr, /^[^\n]+ would replace the input [^\n]+\n$/);
    assert.deepEqual(contentsOf(cwd), before);
  });
}

test('settings may be saved over themselves, and a bake beside its model', () => {
  const cwd = workshop();
  runDemo('grass', ['meadow.json', '--wind', 0.25, '--save-settings', 'meadow.json', ...small], { cwd });
  assert.equal(JSON.parse(readFileSync(path.join(cwd, 'meadow.json'), 'utf8')).wind, 0.25);
  runDemo('crowd', ['creature.glb', '--bake', '.'], { cwd });
});

test('an unwritable destination is reported before the input is even read', () => {
  const file = path.join(workshop(), 'rig.json');
  assertRefused('crowd', ['missing.glb', '--bake', path.join(file, 'out')], /rig\.json.out.*cannot be/);
  assertRefused('patch', ['missing', '--pack', file], /rig\.json: cannot be made a folder/);
  assertRefused('tiger', ['missing.json', '--export-gltf', path.dirname(file)], /not a regular file/);
});

test('of packs written into one folder at once, one stands whole', async () => {
  const animations = [5, 9, 14].map((count) => movingSquare(count, 40 + count, 50));
  const sources = animations.map((frames) => writeFrames(scratch(), frames));
  for (let round = 0; round < 3; round++) {
    const [out, back] = [scratch(), scratch()];
    const runs = sources.map((source) => once(spawn(program('patch'), [source, '--pack', out]), 'exit'));
    for (const [status] of await Promise.all(runs)) assert.equal(status, 0);
    runDemo('patch', [out, '--export-frames', back]);
    const frames = readFrames(back);
    animations
      .find(({ length }) => length === frames.length)
      .forEach((frame, index) =>
        assert.equal(difference(premultiplied(frame), premultiplied(frames[index])).largest, 0),
      );
  }
});

for (const [demo, input, option, manifest] of [
  ['patch', 'sources/frames', '--pack', 'pack.json'],
  ['crowd', 'sources/creature.glb', '--bake', 'bake.json'],
]) {
  test(`${demo} ${option}, killed between its renames, leaves a folder that says so until it is written again`, () => {
    const out = scratch();
    const args = [stored(input), option, out];
    runDemo(demo, args);
    const kill = ['-f', '-o', '/dev/null', '-e', 'inject=/^rename:signal=KILL:when=3', program(demo), ...args];
    assert.notEqual(spawnSync('strace', kill).status, 0);
    for (const opened of [out, path.join(out, manifest)]) assertRefused(demo, [opened, '--headless'], /is incomplete/);
    runDemo(demo, args);
    runDemo(demo, [out, '--headless', ...small]);
  });
}

test('of two bakes in a folder the newer opens, and the other is named', () => {
  const out = scratch();
  runDemo('crowd', [stored('sources/creature.glb'), '--bake', out, '--clips', 'wag']);
  utimesSync(path.join(out, 'bake.json'), 1e9, 1e9);
  const other = scratch();
  runDemo('crowd', [stored('sources/creature.glb'), '--bake', other, '--clips', 'hop', '--bake-format', 'openvat']);
  cpSync(other, out, { recursive: true });
  const { status, stderr } = tryDemo('crowd', [out, '--clip', 'hop', '--headless', ...small]);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /bake\.json: is another bake/);
});

test('a pack does not hide the frames beside it', () => {
  const folder = writeFrames(scratch(), movingSquare(3));
  runDemo('patch', [folder, '--pack', folder]);
  renameSync(path.join(writeFrames(scratch(), movingSquare(4)), 'f4.png'), path.join(folder, 'f4.png'));
  const { stdout, stderr } = tryDemo('patch', [folder, '--pack', scratch()]);
  assert.equal(JSON.parse(stdout).frames, 4);
  assert.match(stderr, /pack\.json/);
  assert.equal(JSON.parse(runDemo('patch', [path.join(folder, 'pack.json'), '--pack', scratch()])).frames, 3);
});

test('a map in a linked folder finds what lies above the real one', () => {
  const [game, desk] = [workshop(), scratch()];
  const map = readFileSync(path.join(game, 'map.tmx'), 'utf8').replace('frames/', '../frames/');
  writeFileSync(path.join(game, 'pages/map.tmx'), map);
  symlinkSync(path.join(game, 'pages'), path.join(desk, 'maps'));
  runDemo('parallax', ['maps/map.tmx', '--export-map', 'linked.png'], { cwd: desk });
  runDemo('parallax', [path.join(game, 'map.tmx'), '--export-map', 'direct.png'], { cwd: desk });
  assert.deepEqual(readFileSync(path.join(desk, 'linked.png')), readFileSync(path.join(desk, 'direct.png')));
});
