// Baking simulations of each kind, at two sizes ten times apart.
import { readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';

import { program, scratch } from '../support/native.js';
import { bricks, cloth, splash, writeCache, writeSequence } from '../support/simulations.js';
import { costOf } from './harness.js';

const flag = cloth(250, 200, 61.7);
const INPUTS = [
  [
    'Cloth of 50,000 vertices, as .pc2',
    'frames',
    100,
    (folder, size) => writeCache(path.join(folder, 'a.pc2'), flag, size),
  ],
  ['The same as PLY files', 'frames', 100, (folder, size) => writeSequence(folder, flag, size, 'ply')],
  ['The same as OBJ files', 'frames', 100, (folder, size) => writeSequence(folder, flag, size)],
  ['120 OBJ frames of rigid pieces', 'pieces', 200, (folder, size) => writeSequence(folder, bricks(size), 120)],
  [
    'Fluid of 50,000 vertices, as PLY files',
    'frames',
    30,
    (folder, size) => writeSequence(folder, splash(223), size, 'ply'),
  ],
];

const megabytes = (folder) =>
  (readdirSync(folder).reduce((sum, name) => sum + statSync(path.join(folder, name)).size, 0) / 1e6).toFixed(0);

export default function simulationsBench() {
  console.log(
    '\nSimulations, with --bake: CPU time and peak memory\n\n| Input | Size | Input MB | Cost | Bake MB |\n|---|--:|--:|--:|--:|',
  );
  for (const [name, unit, first, write] of INPUTS) {
    for (const size of [first, 10 * first]) {
      const [input, out] = [scratch(), scratch()];
      write(input, size);
      const cost = costOf([program('crowd'), input, '--bake', out]);
      console.log(`| ${name} | ${size} ${unit} | ${megabytes(input)} | ${cost} | ${megabytes(out)} |`);
      for (const folder of [input, out]) rmSync(folder, { recursive: true });
    }
  }
}
