// Runs actionlint, which Debian lacks: the one on PATH, or else conda-forge's where there is micromamba to fetch it.
import { existsSync } from 'node:fs';
import path from 'node:path';

import { cache, execute } from './tools.js';

async function findActionlint() {
  if ((await execute('actionlint', ['-version'])).passed) return 'actionlint';
  const prefix = path.join(cache, 'actionlint');
  const program = path.join(prefix, 'bin/actionlint');
  if (!existsSync(program))
    await execute('micromamba', ['create', '-y', '-p', prefix, '-c', 'conda-forge', 'actionlint']);
  return existsSync(program) ? program : undefined;
}

/** @param {string[]} files */
export async function lintWorkflows(files) {
  if (files.length === 0) return [];
  const program = await findActionlint();
  if (!program) {
    console.log('actionlint is not installed, so the workflows were not checked');
    return [];
  }
  const { passed, output } = await execute(program, files);
  return passed ? [] : [output];
}
