// Godot 4, from $GODOT or PATH.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

import { scratch } from './native.js';

const program = process.env.GODOT ?? 'godot';
export const godotVersion = spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout?.trim() ?? '';

/** For a test's `skip` option. */
export const withoutGodot = !/^4\./.test(godotVersion) && 'Godot 4 is not on PATH, and $GODOT does not name it';

const home = scratch();
const places = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };

/** Returns the standard output, and the lines that report an error. With `env`, on that display. */
export function tryGodot(project, args, env) {
  const window = env ? ['--audio-driver', 'Dummy'] : ['--headless'];
  const { status, stdout, stderr } = spawnSync(program, ['--path', project, ...window, ...args], {
    env: { ...(env ?? process.env), ...places },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 300_000,
  });
  assert.equal(status, 0, stderr);
  return { stdout, stderr, errors: stderr.split('\n').filter((line) => /ERROR/.test(line)) };
}

/** Requires that it reports no error. */
export function runGodot(project, args, env) {
  const { stdout, stderr, errors } = tryGodot(project, args, env);
  assert.equal(errors.length, 0, stderr);
  return stdout;
}
