// The packages, and a game outside the project that links the libraries.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { artifact, demos, root, samples, scratch, stored, withoutSamples } from '../support/native.js';
import { readPng } from '../support/pictures.js';

const folder = scratch();
const build = path.join(root, 'build/native');
const env = { ...process.env, CCACHE_BASEDIR: folder };
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });

// Moved after installing, to a name with a space: nothing in it may know where it was.
const prefix = path.join(folder, 'some where');
run('cmake', '--install', build, '--prefix', path.join(folder, 'first'));
renameSync(path.join(folder, 'first'), prefix);
cpSync(path.join(root, 'tests/package/game'), path.join(folder, 'game'), { recursive: true });

function assertProgramsRun(bin) {
  for (const demo of demos) {
    run(path.join(bin, `zoetrope-${demo}`), '--size', '96x64', '--msaa', '0', '--no-ui', '--screenshot', 'shot.png');
    assert.ok(new Set(readPng(path.join(folder, 'shot.png')).data).size > 100, demo);
  }
}

function assertGameDraws(name, ...options) {
  run('cmake', '-S', 'game', '-B', name, '-G', 'Ninja', ...options);
  run('cmake', '--build', name, '--parallel', '2');
  const covered = run(path.join(folder, name, 'game'), stored(''))
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  assert.deepEqual(
    covered.map(([technique]) => technique),
    ['grass', 'patch', 'rig', 'tiles', 'vat'],
  );
  for (const [technique, pixels] of covered) assert.ok(pixels > 500, `${technique} covers ${pixels} pixels`);
}

test('the installed programs run', () => assertProgramsRun(path.join(prefix, 'bin')));

test('a game builds against the package, whose headers need nothing that was left out', () => {
  const headers = readdirSync(path.join(prefix, 'include'), { recursive: true }).filter((name) =>
    name.endsWith('.hpp'),
  );
  for (const header of headers) {
    assert.doesNotMatch(
      readFileSync(path.join(prefix, 'include', header), 'utf8'),
      /#include <(?!glm\/)\w+[/.]/,
      header,
    );
  }
  writeFileSync(path.join(folder, 'game/all.cpp'), headers.map((header) => `#include <${header}>\n`).join(''));
  assertGameDraws('installed', `-DCMAKE_PREFIX_PATH=${prefix}`, '-DMORE_SOURCES=all.cpp');
});

test('a game draws blades and a crowd on its own mesh, under its own sky, and shares their shadows', () => {
  const island = path.join(folder, 'installed/island');
  const file = artifact('island.png');
  const steps = run(island, stored('sources/creature.glb'), file).trim().split('\n');
  assert.equal(steps.length, 5);
  for (const step of steps) assert.ok(step.split(' ')[1] > 2000, `pixels changed by ${step}`);
  assert.deepEqual([...readPng(file).data.subarray(1, 2)], [153], "the game's sky is left as it was");

  const program = readFileSync(island, 'latin1');
  assert.ok(program.includes('grass/tuned.vert'));
  assert.doesNotMatch(program, /(parallax|patch|tiger|ui)\/\w+\.frag/, 'it holds shaders that it has no use for');
});

test('the battle example is short, builds against the package, and fights', (t) => {
  const example = path.join(root, 'examples/battle');
  assert.ok(readFileSync(path.join(example, 'battle.cpp'), 'utf8').split('\n').length < 200);
  run('cmake', '-S', example, '-B', 'battle', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`);
  run('cmake', '--build', 'battle');
  if (withoutSamples) return t.skip(withoutSamples);

  const art = ['Knight.glb', 'sword_1handed.gltf'].map((name) =>
    path.join(samples, 'gltf-characters/kaykit-knight', name),
  );
  const file = artifact('battle.png');
  const said = run('env', 'SDL_VIDEODRIVER=offscreen', path.join(folder, 'battle/battle'), ...art, file);
  const fallen = Number(said.match(/^(\d+) of 1000/)[1]);
  assert.ok(fallen > 50 && fallen < 800, said);
  const { data, width, height } = readPng(file);
  for (const [own, other] of [
    [0, 2],
    [2, 0],
  ]) {
    const sides = [0, 0];
    for (let i = (width * height) / 2; i < width * height; i++) {
      const isTeam = data[4 * i + own] > 1.5 * Math.max(data[4 * i + 1], data[4 * i + other]);
      if (isTeam) sides[Number(i % width > width / 2)]++;
    }
    assert.ok(Math.min(...sides) > 2000, `each colour is on both sides of the field: ${sides}`);
  }
});

test('the platformer example is short, builds against the package, and plays', () => {
  const example = path.join(root, 'examples/platformer');
  assert.ok(readFileSync(path.join(example, 'platformer.cpp'), 'utf8').split('\n').length < 200);
  run('cmake', '-S', example, '-B', 'platformer', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`);
  run('cmake', '--build', 'platformer');
  const game = [path.join(folder, 'platformer/platformer'), `${example}/art`, artifact('platformer.png')];
  const said = run('env', 'SDL_VIDEODRIVER=offscreen', ...game);
  const [coins, x, y] = said.match(/\d+/g).map(Number);
  assert.ok(coins >= 3 && x > 300 && y < 240, said);
});

test('a game builds with FetchContent', () => {
  // A repository of the files as they are now, committed or not.
  const files = run('git', '-C', root, 'ls-files', '-co', '--exclude-standard', '-z').split('\0');
  const copy = path.join(folder, 'zoetrope');
  for (const file of files.filter((name) => name && existsSync(path.join(root, name))))
    cpSync(path.join(root, file), path.join(copy, file));
  run('git', 'init', '-b', 'main', copy);
  run('git', '-C', copy, 'add', '.');
  run(
    'git',
    '-C',
    copy,
    '-c',
    'user.name=test',
    '-c',
    'user.email=',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'All',
  );
  assertGameDraws('fetched', `-DZOETROPE_URL=${pathToFileURL(copy)}`);
});

test('CPack gives an archive and a Debian package', { skip: !existsSync('/etc/debian_version') }, () => {
  run('cpack', '--config', path.join(build, 'CPackConfig.cmake'), '-B', 'packed');
  const packed = (suffix) => `packed/${readdirSync(path.join(folder, 'packed')).find((name) => name.endsWith(suffix))}`;
  const listing = run('tar', 'tf', packed('.tar.gz'));
  for (const file of [...demos.map((demo) => `bin/zoetrope-${demo}`), 'ZoetropeConfig.cmake'])
    assert.ok(listing.includes(file), file);
  assert.match(run('dpkg-deb', '--field', packed('.deb'), 'Depends'), /libepoxy0.*libsdl2/);
  run('dpkg-deb', '--extract', packed('.deb'), 'deb');
  assertProgramsRun(path.join(folder, 'deb/usr/bin'));
});
