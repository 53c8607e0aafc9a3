// Draws the parallax demo's art: for each scene a sheet, at twice its design size, and a list of what is where.
// Needs rsvg-convert and optipng. Usage: node assets/parallax/source/make.js
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { meadowSprites } from './characters.js';
import { islands } from './islands.js';
import { meadowTiles } from './meadow.js';
import { at, box, element, within } from './svg.js';

/** @type {(name: string, width: number, drawings: import('./svg.js').Drawing[]) => void} */
function writeSheet(name, width, drawings) {
  const shelved = [];
  let [x, y, bottom] = [0, 0, 0];
  for (const drawing of [...drawings].sort((a, b) => b.height - a.height)) {
    if (x + drawing.width > width) [x, y] = [0, bottom];
    shelved.push({ ...drawing, x, y });
    x += drawing.width;
    bottom = Math.max(bottom, y + drawing.height);
  }

  const parts = shelved.map((item) =>
    at(item.x, item.y, 1, within(box(0, 0, item.width, item.height, 0, '#000'), item.svg)),
  );
  const svg = element('svg', { xmlns: 'http://www.w3.org/2000/svg', width, height: bottom }, ...parts);
  const path = fileURLToPath(new URL(`../${name}`, import.meta.url));
  execFileSync('rsvg-convert', ['--zoom=2', `--output=${path}.png`], { input: svg });
  execFileSync('optipng', ['-quiet', '-o1', '-nx', '-strip', 'all', `${path}.png`]);

  const rows = shelved.map((item) => `  "${item.name}": [${[item.x, item.y, item.width, item.height].join(', ')}]`);
  writeFileSync(`${path}.json`, `{\n${rows.join(',\n')}\n}\n`);
}

writeSheet('meadow', 1560, [...meadowTiles(), ...meadowSprites()]);
writeSheet('islands', 1088, islands());
