// Writes the two rig files: `node assets/tiger/generator/main.js [FOLDER]`.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { chick } from './chick.js';
import { print } from './poser.js';
import { parts, pictures } from './tiger-body.js';
import { clips, states } from './tiger-clips.js';

const folder = process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url));
for (const rig of [{ name: 'tiger', parts, states, pictures, clips }, chick]) {
  writeFileSync(path.join(folder, `${rig.name}.json`), print(rig));
}
