// Makes what a player's package has beyond its folder in the repository: types from its JSDoc, and for three.js the
// shaders of the grass. `npm pack` runs it.
// Usage: node scripts/pack-player.js three|pixi [--no-types]
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { root } from './lint/tools.js';

const [player, option] = process.argv.slice(2);
const folder = path.join(root, 'players', player);

if (player === 'three') {
  const names = ['grass', 'scene'].flatMap((part) =>
    readdirSync(path.join(root, 'shaders', part)).map((name) => `${part}/${name}`),
  );
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(path.join(root, 'shaders', name), 'utf8')]));
  const text = `/** @type {Record<string, string>} */\nconst files = ${JSON.stringify(files, null, 2)};\nexport default files;\n`;
  writeFileSync(path.join(folder, 'src/grass/glsl.js'), text);
}

if (option !== '--no-types') {
  rmSync(path.join(folder, 'types'), { recursive: true, force: true });
  const options =
    '--allowJs --declaration --emitDeclarationOnly --strict --skipLibCheck --target es2023 --module nodenext';
  execFileSync(
    process.execPath,
    [path.join(root, 'node_modules/typescript/bin/tsc'), ...options.split(' '), '--outDir', 'types', 'index.js'],
    {
      cwd: folder,
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
}
