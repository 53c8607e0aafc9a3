// Builds and runs the small games of tests/package/game, outside the project.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';

import { root, stored } from './native.js';

/** For each runtime, a file of its own format. */
export const OWN_FILES = {
  vat_runtime: stored('../v2/bake'),
  grass_runtime: stored('meadow-with-maps.json'),
  rig_runtime: stored('rig.json'),
  patch_runtime: stored('pack-cells'),
  tiles_runtime: stored('sources/frames/f1.png'),
};

/** Runs programs in `folder`, and gives what they print. */
export const runnerIn =
  (folder) =>
  (program, ...args) =>
    execFileSync(program, args, {
      cwd: folder,
      env: { ...process.env, CCACHE_BASEDIR: folder },
      encoding: 'utf8',
      stdio: 'pipe',
    });

/** Builds a game for each of `targets` in `folder`/`name`. */
export function buildGames(folder, name, targets, ...options) {
  const run = runnerIn(folder);
  cpSync(path.join(root, 'tests/package/game'), path.join(folder, 'game'), { recursive: true, force: false });
  run('cmake', '-S', 'game', '-B', name, '-G', 'Ninja', `-DLINKS=${targets.join(';')}`, ...options);
  run('cmake', '--build', name, '--parallel', '2');
}

export function play(game, file) {
  const { status, stdout, stderr } = spawnSync(game, [file], { encoding: 'utf8' });
  const [pixels, ms] = stdout.split(' ').map(Number);
  return { status, pixels, ms, said: stderr };
}

/** The shared libraries that a program names, without "lib" and their versions. */
export const librariesOf = (program) =>
  execFileSync('readelf', ['-d', program], { encoding: 'utf8' }).match(/(?<=\(NEEDED\).*\[lib).+?(?=\.so)/g);
