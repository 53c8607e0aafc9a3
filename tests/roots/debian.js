// Makes Debian roots from this machine's own mirror, and runs programs in them. Needs root.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const project = path.resolve(fileURLToPath(new URL('../..', import.meta.url)));
export const roots = path.join(project, 'build/roots');
export const output = (program, ...args) =>
  execFileSync(program, args, { cwd: project, encoding: 'utf8', maxBuffer: 2 ** 26 });

function mirror() {
  const format = ['--format', '$(REPO_URI)'];
  const [address] = output('apt-get', 'indextargets', ...format, 'Origin: Debian', 'Label: Debian').split('\n');
  if (!address) throw new Error('apt knows no Debian mirror; run apt-get update');
  return address;
}

/** With Debian's required packages alone. */
export function makeRoot(release, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  output('unshare', '--mount', 'debootstrap', '--variant=minbase', release, folder, mirror());
}

/** The arguments of `unshare` that run a command in a root. The `shared` folders are there under their own paths. */
export function entering(folder, shared = []) {
  const script = `set -e; mount -t proc proc "$0/proc"
    while [ "$1" != -- ]; do mkdir -p "$0$1"; mount --rbind "$1" "$0$1"; shift; done
    shift; exec chroot "$0" "$@"`;
  return ['--mount', 'bash', '-c', script, folder, '/dev', '/sys', ...shared, '--'];
}
