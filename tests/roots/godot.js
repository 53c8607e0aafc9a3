// Godot 4 is only in Debian unstable. This installs it in a root of that, and writes build/godot, which starts it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { entering, makeRoot, output, project, roots } from './debian.js';

const PACKAGES = [
  'godot',
  'ca-certificates',
  'godot-template-release',
  'libgl1',
  'libgl1-mesa-dri',
  'libvulkan1',
  'mesa-vulkan-drivers',
];

const [folder, launcher] = [path.join(roots, 'godot'), path.join(project, 'build/godot')];
if (!existsSync(launcher)) {
  console.log(`Installing Godot in ${folder}`);
  makeRoot('unstable', folder);
  writeFileSync(path.join(folder, 'etc/hosts'), readFileSync('/etc/hosts'));
  // The package lists are those that debootstrap left.
  const install = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', 'install', '-y', '--no-install-recommends'];
  output('unshare', ...entering(folder), ...install, ...PACKAGES);
  const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
  const words = entering(folder, [...new Set(['/tmp', tmpdir()]), path.join(project, 'build/native')]).map(quoted);
  writeFileSync(launcher, `#!/bin/sh\nexec unshare ${words.join(' ')} godot "$@"\n`, { mode: 0o755 });
}
