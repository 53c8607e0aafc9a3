// Small files that describe much, at one size and at ten times that. The time should follow what they hold.
import path from 'node:path';

import { runDemo, scratch } from '../support/native.js';
import { coincidentCopies, dots, longClips } from '../support/repetitive.js';

const CASES = [
  ['A bake of 100 and of 1,000 coincident copies', coincidentCopies, [100, 1000], 'crowd', '--bake'],
  ['An export of clips of one and of ten minutes', longClips, [60, 600], 'tiger', '--export-gltf'],
  ['A pack of 1,000 dots on 0.4 and on 4 megapixels', dots, [648, 2048], 'patch', '--pack'],
];

export default async function repetitiveBench() {
  console.log('\nSeconds for the whole program\n\n| | Once | Ten times |\n|---|--:|--:|');
  for (const [title, make, sizes, demo, output] of CASES) {
    const seconds = [];
    for (const size of sizes) {
      const file = await make(scratch(), size);
      const start = performance.now();
      runDemo(demo, [file, output, path.join(scratch(), 'out')]);
      seconds.push(((performance.now() - start) / 1000).toFixed(2));
    }
    console.log(`| ${title} | ${seconds.join(' | ')} |`);
  }
}
