// Runs clang-tidy on the files whose text, includes or flags have changed since they last passed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { cache, checkEach, execute, root } from './tools.js';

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
  return flags.map((flag) => `--extra-arg=${flag}`);
}

/** @param {string[]} files */
export async function lintWithTidy(files) {
  mkdirSync(passes, { recursive: true });
  const setup =
    (await execute('clang-tidy', ['--version'])).output.match(/version \S+/) +
    readFileSync(`${root}/.clang-tidy`, 'utf8');
  const [native, web] = await Promise.all([unitsOf('native'), unitsOf('web')]);

  return checkEach(files, async (file) => {
    const unit = native.get(file) ?? web.get(file);
    if (!unit) return `${file}: no build has compiled it yet`;
    const hash = createHash('sha256').update(setup).update(unit.command.replaceAll(root, ''));
    for (const read of unit.reads) hash.update(existsSync(read) ? readFileSync(read) : '');
    const pass = path.join(passes, hash.digest('hex'));
    if (existsSync(pass)) return undefined;

    const build = native.has(file) ? ['-p', 'build/native'] : ['-p', 'build/web', ...(await webOptions())];
    const { passed, output } = await execute('clang-tidy', ['--quiet', '--extra-arg=-w', ...build, file]);
    if (!passed) return output;
    writeFileSync(pass, '');
    return undefined;
  });
}
