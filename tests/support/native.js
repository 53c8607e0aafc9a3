// Running the native programs, and where tests find and put files.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { readPng } from './pictures.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const samples = process.env.ZOETROPE_SAMPLES ?? path.join(root, '../shared/samples');
export const sharedCases = path.join(samples, '../cases');

export const demos = JSON.parse(readFileSync(path.join(root, 'demos/demos.json'), 'utf8')).map(({ name }) => name);

/** A small file as version 1 wrote it, or under sources/, what it was made from. */
export const stored = (name) => path.join(root, 'tests/formats/v1', name);

/** For a test's `skip` option. */
export const withoutSamples = !existsSync(samples) && 'the sample files are not beside the project';

/** For a file that has nothing to run without the samples: makes CTest report it as skipped. */
export function needSamples() {
  if (!withoutSamples) return;
  console.log(`Skipped: ${withoutSamples}.`);
  process.exit(77);
}

const binaries = process.env.ZOETROPE_BIN ?? path.join(root, 'build/native/bin');
export const program = (demo) => path.join(binaries, `zoetrope-${demo}`);
export const lessonProgram = (name) => path.join(binaries, `lesson-${name}`);

/** A new folder that is removed when the process ends. */
export function scratch() {
  const folder = mkdtempSync(path.join(tmpdir(), 'zoetrope-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
process.setMaxListeners(0);

/** Every file under a folder, by its path from there. */
export function contentsOf(place) {
  const names = readdirSync(place, { recursive: true }).filter((name) => statSync(path.join(place, name)).isFile());
  return new Map(names.map((name) => [name, readFileSync(path.join(place, name))]));
}

/** A path in the build tree for pictures that a person may want to look at afterwards. */
export function artifact(name) {
  const folder = path.join(root, 'build/native/artifacts');
  mkdirSync(folder, { recursive: true });
  return path.join(folder, name);
}

/** Returns `{ status, stdout, stderr }`. Lines of progress are dropped, since they depend on the machine's speed. */
export function tryDemo(demo, args, options = {}) {
  const result = spawnSync(program(demo), args.map(String), { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
  return { ...result, stderr: result.stderr?.replace(/^[^:\n]+: \d+%\n/gm, '') };
}

/** Requires success, and returns the standard output. */
export function runDemo(demo, args, options) {
  const { status, stdout, stderr } = tryDemo(demo, args, options);
  assert.equal(status, 0, `zoetrope-${demo} ${args.join(' ')}\n${stderr}`);
  return stdout;
}

/** Requires exit code 1 and one line that matches every pattern. */
export function assertRefused(demo, args, ...patterns) {
  const { status, stderr } = tryDemo(demo, args);
  assert.equal(status, 1, stderr);
  assert.equal(stderr.trimEnd().split('\n').length, 1, stderr);
  for (const pattern of patterns) assert.match(stderr, pattern);
}

/** One frame without the panels, as `{ width, height, data }`. */
export function nativePicture(demo, args) {
  const file = path.join(scratch(), 'frame.png');
  runDemo(demo, [...args, '--no-ui', '--screenshot', file]);
  return readPng(file);
}

export function lessonPicture(name, args) {
  const file = path.join(scratch(), 'frame.png');
  execFileSync(lessonProgram(name), [...args.map(String), '--screenshot', file]);
  return readPng(file);
}

export const nativeBench = (demo, args, frames = 30) => JSON.parse(runDemo(demo, [...args, '--bench', frames]));
