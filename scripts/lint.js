// Runs every linter and the JavaScript type checker. Needs a built build/native.
// Usage: node scripts/lint.js [PATH...]    With paths, only the files under them are checked.
import { existsSync } from 'node:fs';
import path from 'node:path';

import { lintShaders } from './lint/shaders.js';
import { lintWithTidy } from './lint/tidy.js';
import { execute, root } from './lint/tools.js';
import { lintWorkflows } from './lint/workflows.js';

// The three.js player imports a module that this writes.
await execute(process.execPath, ['scripts/pack-player.js', 'three', '--no-types']);

const listed = await execute('git', ['ls-files', '-co', '--exclude-standard', '--', ...process.argv.slice(2)]);
const files = listed.output.split('\n').filter((file) => file && existsSync(path.join(root, file)));

/** @param {RegExp} pattern */
const matching = (pattern) => files.filter((file) => pattern.test(file));

/**
 * Resolves to the complaints.
 * @param {string} program
 * @param {string[]} options
 * @param {string[]} subjects
 */
async function complaintsOf(program, options, subjects) {
  if (subjects.length === 0) return [];
  const { passed, output } = await execute(program, [...options, ...subjects]);
  return passed ? [] : [output];
}

/** @type {Record<string, () => Promise<string[]>>} */
const checks = {
  'clang-format': () => complaintsOf('clang-format', ['--dry-run', '--Werror'], matching(/\.[ch]pp$/)),
  shellcheck: () => complaintsOf('shellcheck', ['-x'], matching(/(\.sh|(^|\/)run)$/)),
  actionlint: () => lintWorkflows(matching(/^\.github\/workflows\//)),
  prettier: () => complaintsOf('node_modules/.bin/prettier', ['--check'], matching(/\.[jt]s$/)),
  eslint: () => complaintsOf('node_modules/.bin/eslint', ['--max-warnings=0'], matching(/\.js$/)),
  tsc: () => complaintsOf('node_modules/.bin/tsc', ['--project'], ['tsconfig.json']),
  glslangValidator: () => lintShaders(matching(/\.(vert|frag)$/)),
  'clang-tidy': () => lintWithTidy(matching(/\.cpp$/)),
};

for (const [name, check] of Object.entries(checks)) {
  const complaints = await check();
  for (const complaint of complaints) console.log(complaint);
  console.log(`${name}: ${complaints.length === 0 ? 'clean' : 'FAILED'}`);
  if (complaints.length > 0) process.exitCode = 1;
}
