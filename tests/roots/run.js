// What a stranger gets: the README's commands in bare Debian roots. Needs root, and leaves each in build/roots.
// Usage: node tests/roots/run.js [bookworm] [trixie] [unstable]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, createWriteStream, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { entering, makeRoot, output, project, roots } from './debian.js';

const SITE = { command: './run', from: /^Preset CMake variables/m, until: /^Zoetrope is at/m };
const COMMANDS = {
  bookworm: [SITE, { command: './run test' }],
  trixie: [SITE, { command: './run test' }],
  unstable: [{ command: './run package' }],
};

/** A root with Debian's required packages alone, and the project's files as they are now. */
function prepare(release, folder) {
  makeRoot(release, folder);
  for (const file of output('git', 'ls-files', '-co', '--exclude-standard', '-z').split('\0')) {
    if (file && existsSync(path.join(project, file)))
      cpSync(path.join(project, file), path.join(folder, 'zoetrope', file));
  }
  // The package test lists the project's files with git.
  output('git', 'init', '--quiet', path.join(folder, 'zoetrope'));
  // The root reaches the network as this machine does.
  writeFileSync(path.join(folder, 'etc/hosts'), readFileSync('/etc/hosts'));
  writeFileSync(path.join(folder, 'etc/machine.crt'), readFileSync('/etc/ssl/certs/ca-certificates.crt'));
}

/** Resolves to whether it passed, its seconds from the line `from` on, and its longest silence. */
async function runIn(folder, { command, from, until }, log) {
  const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', HOME: '/root', NODE_EXTRA_CA_CERTS: '/etc/machine.crt' };
  const child = spawn('unshare', [...entering(folder), 'bash', '-c', `cd /zoetrope && exec ${command}`], {
    env,
    stdio: ['ignore'],
  });
  let started = Date.now();
  let heard = started;
  let silence = 0;
  let served = false;
  const hear = (text) => {
    log.write(text);
    silence = Math.max(silence, Date.now() - heard);
    heard = Date.now();
    if (from?.test(text)) started = heard;
    if (until?.test(text)) served = child.kill();
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', hear);
  const [status] = await once(child, 'exit');
  const seconds = (milliseconds) => Math.round(milliseconds / 1000);
  return { passed: until ? served : status === 0, seconds: seconds(heard - started), silence: seconds(silence) };
}

const asked = process.argv.slice(2);
const results = [];
for (const release of asked.length > 0 ? asked : Object.keys(COMMANDS)) {
  if (!Object.hasOwn(COMMANDS, release)) throw new Error(`${release}: expected one of ${Object.keys(COMMANDS)}`);
  const folder = path.join(roots, release);
  console.log(`Making a root of ${release}; its log is ${folder}.log`);
  prepare(release, folder);
  const log = createWriteStream(`${folder}.log`);
  for (const step of COMMANDS[release]) {
    results.push({ release, command: step.command, ...(await runIn(folder, step, log)) });
    console.log(results.at(-1));
  }
  log.end();
}
console.table(results);
console.log('For ./run, the seconds leave out installing the packages. Silence is the longest wait for a line.');
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
