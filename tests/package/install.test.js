// The packages, and a game outside the project that links the libraries.
import assert from 'node:assert/strict';

import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { buildGames, librariesOf, OWN_FILES, play, runnerIn } from '../support/games.js';
import { artifact, demos, root, samples, scratch, stored, withoutSamples } from '../support/native.js';
import { readPng } from '../support/pictures.js';

const folder = scratch();
const build = path.join(root, 'build/native');
const run = runnerIn(folder);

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

const RUNTIMES = Object.keys(OWN_FILES);
const FOREIGN_FILES = {
  vat: stored('sources/creature.glb'),
  grass: OWN_FILES.grass_runtime,
  rig: stored('../v2/rig-source.bbmodel'),
  patch: stored('sources/frames'),
  tiles: stored('sources/map.tmx'),
};

function assertGamesDraw(name, files) {
  for (const [target, file] of Object.entries(files)) {
    const { status, pixels, said } = play(path.join(folder, name, target), file);
    assert.equal(status, 0, said);
    assert.ok(pixels > 100, `${target} covers ${pixels} pixels`);
  }
}

function assertRuntimesAreLean(name) {
  const allowed = ['EGL', 'GLESv2', 'epoxy', 'fmt', 'stdc++', 'gcc_s', 'm', 'c'];
  for (const target of RUNTIMES) {
    const game = path.join(folder, name, target);
    assert.deepEqual(
      librariesOf(game).filter((library) => !allowed.includes(library)),
      [],
      target,
    );
    assert.doesNotMatch(
      run('nm', '-Du', game),
      /\b(v?fork|posix_spawnp?|system|popen|flock|lockf|kill|raise)\b/,
      target,
    );
  }
}

test('the installed programs run', () => assertProgramsRun(path.join(prefix, 'bin')));

test('a game for each target builds against the package, whose headers need nothing that was left out', () => {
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
  const files = { ...OWN_FILES, ...FOREIGN_FILES };
  buildGames(folder, 'installed', Object.keys(files), `-DCMAKE_PREFIX_PATH=${prefix}`, '-DMORE_SOURCES=all.cpp');
  assertGamesDraw('installed', files);
  assertRuntimesAreLean('installed');
});

test('the importers read what a runtime reads, and a runtime says what the other formats need', () => {
  for (const technique of ['vat', 'rig', 'patch']) {
    const [game, runtime] = [technique, `${technique}_runtime`].map((name) => path.join(folder, 'installed', name));
    const own = OWN_FILES[`${technique}_runtime`];
    // The stored bake has no LODs, which only the importers add.
    assert.ok(Math.abs(play(game, own).pixels / play(runtime, own).pixels - 1) < 0.02, technique);
    const foreign = technique === 'patch' ? OWN_FILES.tiles_runtime : FOREIGN_FILES[technique];
    const { status, said } = play(runtime, foreign);
    assert.equal(status, 1);
    assert.ok(said.startsWith(`${foreign}: `) && said.includes(`link Zoetrope::${technique},`), said);
  }
});

test('a warning that a game gives no place goes to standard error', () => {
  const file = path.join(folder, 'misspelt.json');
  writeFileSync(file, JSON.stringify({ format: 'zoetrope-grass', version: 1, wnid: 1 }));
  assert.match(play(path.join(folder, 'installed/grass_runtime'), file).said, /^warning: .*misspelt\.json: "wnid"/);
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
  art.push(path.join(root, 'assets/crowd/tiger.glb'), path.join(example, 'field.glb'));
  const file = artifact('battle.png');
  const said = run('env', 'SDL_VIDEODRIVER=offscreen', path.join(folder, 'battle/battle'), ...art, file);
  const fallen = Number(said.match(/^(\d+) of 1000/)[1]);
  assert.ok(fallen > 20 && fallen < 800, said);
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

test('the top-down example is short, builds against the package, digs, and draws in two calls', () => {
  const example = path.join(root, 'examples/topdown');
  assert.ok(readFileSync(path.join(example, 'topdown.cpp'), 'utf8').split('\n').length < 200);
  run('cmake', '-S', example, '-B', 'topdown', '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`);
  run('cmake', '--build', 'topdown');
  const game = [path.join(folder, 'topdown/topdown'), `${example}/art`, artifact('topdown.png')];
  const said = run('env', 'SDL_VIDEODRIVER=offscreen', ...game);
  const [holes, , calls] = said.match(/\d+/g).map(Number);
  assert.ok(holes >= 3 && calls === 2, said);
});

test('a game that fetches the project finds and builds only what it links', () => {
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
  const url = `-DZOETROPE_URL=${pathToFileURL(copy)}`;
  const cache = () => readFileSync(path.join(folder, 'fetched/CMakeCache.txt'), 'utf8');
  const built = () => run('ninja', '-C', 'fetched', '-t', 'commands');

  buildGames(folder, 'fetched', RUNTIMES, url);
  assertGamesDraw('fetched', OWN_FILES);
  assertRuntimesAreLean('fetched');
  assert.doesNotMatch(
    cache(),
    /^\w*(draco|meshopt|minizip|utf8proc|tiff|exif|gif|webp|spng|tinyexr|pugixml|zstd|zlib)/im,
  );
  assert.doesNotMatch(built(), /\/import\//);

  // Without the system's giflib, whose C source must then build in a project that has only C++.
  buildGames(folder, 'fetched', ['tiles'], url, '-DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON');
  assertGamesDraw('fetched', { tiles: FOREIGN_FILES.tiles });
  assert.doesNotMatch(cache(), /^\w*(draco|meshopt|minizip|utf8proc|tiff|tinyexr)/im);
  assert.doesNotMatch(built(), /zoetrope\/(anim|scene|vat|grass|rig|patch)\/\w+\.cpp/);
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
