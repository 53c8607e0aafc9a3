// Runs clang-tidy on the files whose text, includes or flags have changed since they last passed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { cache, checkEach, execute, root } from './tools.js';

/** @typedef {{ file: string, pass: string }} Stale a source, and the marker to leave once it has passed */

const passes = path.join(cache, 'tidy');

/**
 * How a build compiles each source, and which of our headers it reads.
 * @param {string} preset
 */
async function unitsOf(preset) {
  const folder = path.join(root, 'build', preset);
  /** @type {Map<string, { command: string, reads: string[] }>} */
  const units = new Map();
  if (!existsSync(folder)) return units;
  /** @type {{ file: string, command: string }[]} */
  const commands = JSON.parse(readFileSync(path.join(folder, 'compile_commands.json'), 'utf8'));
  const records = (await execute('ninja', ['-C', folder, '-t', 'deps'])).output.split('\n\n');
  for (const record of records) {
    const reads = record.split('\n').filter((line) => line.startsWith('    '));
    const paths = reads.map((line) => path.resolve(folder, line.trim()));
    const ours = paths.filter((file) => file.startsWith(root) && !file.startsWith(folder));
    const command = commands.find(({ file }) => file === ours[0])?.command;
    if (command) units.set(path.relative(root, ours[0]), { command, reads: ours });
  }
  return units;
}

/** clang-tidy does not know emcc, so a file that only the web build compiles is given its target by hand. */
async function webOptions() {
  const sysroot = path.join((await execute('em-config', ['CACHE'])).output.trim(), 'sysroot');
  const flags = ['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-isystem', `${sysroot}/include/compat`];
  // Without threads, every constant in a header would count as initialised at run time.
  return ['--checks=-bugprone-dynamic-static-initializers', ...flags.map((flag) => `--extra-arg=${flag}`)];
}

/**
 * Most of clang-tidy's time goes into headers, so a target's files are checked as one. Where two of them use one local
 * name for two things, the batch does not compile, and is halved.
 * @param {Stale[]} batch
 * @param {string[]} options
 * @returns {Promise<string>} the complaints
 */
async function tidy(batch, options) {
  const others = batch.slice(1).map(({ file }) => `--extra-arg=-include${path.join(root, file)}`);
  const args = ['--quiet', '--extra-arg=-w', ...options, ...others, batch[0].file];
  const { passed, output } = await execute('clang-tidy', args);
  if (passed) {
    for (const { pass } of batch) writeFileSync(pass, '');
    return '';
  }
  if (batch.length === 1 || !output.includes('[clang-diagnostic-error]')) return output;
  const half = Math.ceil(batch.length / 2);
  return (await tidy(batch.slice(0, half), options)) + (await tidy(batch.slice(half), options));
}

/** @param {string[]} files */
export async function lintWithTidy(files) {
  mkdirSync(passes, { recursive: true });
  const setup =
    (await execute('clang-tidy', ['--version'])).output.match(/version \S+/) +
    readFileSync(`${root}/.clang-tidy`, 'utf8');
  const [native, web] = await Promise.all([unitsOf('native'), unitsOf('web')]);

  const unbuilt = [];
  /** @type {Map<string, Stale[]>} */
  const byFlags = new Map();
  for (const file of files) {
    const unit = native.get(file) ?? web.get(file);
    if (!unit) {
      unbuilt.push(`${file}: no build has compiled it yet`);
      continue;
    }
    const hash = createHash('sha256').update(setup).update(unit.command.replaceAll(root, ''));
    for (const read of unit.reads) hash.update(existsSync(read) ? readFileSync(read) : '');
    const pass = path.join(passes, hash.digest('hex'));
    if (existsSync(pass)) continue;
    const flags = unit.command.replace(/\.dir\/.*/, ''); // Up to the target's name, in the object's path.
    byFlags.set(flags, [...(byFlags.get(flags) ?? []), { file, pass }]);
  }

  const complaints = await checkEach([...byFlags.values()], async (batch) =>
    tidy(batch, native.has(batch[0].file) ? ['-p', 'build/native'] : ['-p', 'build/web', ...(await webOptions())]),
  );
  return [...unbuilt, ...complaints];
}
