// Running other programs from the project's root.
import { execFile } from 'node:child_process';
import { cpus, homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url)).replace(/[/\\]$/, '');

const cacheHome = process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache');
export const cache = process.env.ZOETROPE_CACHE ?? path.join(cacheHome, 'zoetrope');

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string} [input]
 * @returns {Promise<{ passed: boolean, output: string }>}
 */
export function execute(program, args, input) {
  return new Promise((done) => {
    const child = execFile(program, args, { cwd: root, maxBuffer: 2 ** 30 }, (error, stdout, stderr) =>
      done({ passed: !error, output: stdout + stderr || (error?.message ?? '') }),
    );
    child.stdin?.end(input);
  });
}

/**
 * Checks the items, one on each core at a time, and gathers the complaints.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Promise<string | undefined>} check
 */
export async function checkEach(items, check) {
  const waiting = [...items];
  /** @type {string[]} */
  const complaints = [];
  const work = async () => {
    for (let item = waiting.shift(); item !== undefined; item = waiting.shift()) {
      const complaint = await check(item);
      if (complaint) complaints.push(complaint);
    }
  };
  await Promise.all(cpus().map(work));
  return complaints;
}
